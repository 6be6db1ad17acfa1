import { readdirSync, readFileSync } from 'node:fs'
import ts from 'typescript'
import { reaching, unlessAlways, type Wrapping } from './probes.js'

const FOLDERS = ['core/placement', 'core/sync', 'core/programs/snapshot-store']

export interface Mutant {
  /** `file:line:column: before -> after`. */
  readonly name: string
  /** The expression that changes, and its new text. */
  readonly node: ts.Node
  readonly text: string
  /** In a run in which none of these fires, the mutant does just what the original does. */
  readonly probes: readonly Wrapping[]
}

const SWAPS: Readonly<Record<string, string>> = {
  '===': '!==',
  '!==': '===',
  '&&': '||',
  '||': '&&',
  '<': '>=',
  '>': '<=',
  '<=': '>',
  '>=': '<',
  '+': '-',
  '-': '+',
  some: 'every',
  every: 'some',
  min: 'max',
  max: 'min',
}

const shortened = (text: string) => text.replace(/\s+/g, ' ').slice(0, 60)

/** The expression with one of its parts changed. */
function changed(node: ts.Node, part: ts.Node, to: string, probes = reaching(node)): Mutant {
  const source = node.getSourceFile()
  const { line, character } = source.getLineAndCharacterOfPosition(part.getStart())
  const name = `${source.fileName}:${line + 1}:${character + 1}: ${shortened(part.getText())} -> ${shortened(to)}`
  const text =
    source.text.slice(node.getStart(), part.getStart()) + to + source.text.slice(part.getEnd(), node.getEnd())
  return { name, node, text, probes }
}

const swapOf = (part: ts.Node) => (Object.hasOwn(SWAPS, part.getText()) ? SWAPS[part.getText()] : undefined)

function mutantsOfOperator(node: ts.BinaryExpression): Mutant[] {
  const { left, operatorToken, right } = node
  const to = swapOf(operatorToken)
  if (to === undefined) return []
  if (to !== '&&' && to !== '||') return [changed(node, operatorToken, to)]
  const mutant = changed(node, operatorToken, to, unlessAlways(to === '||', node, [left, right]))
  // The brackets keep a chain of operators grouped as it was.
  return [{ ...mutant, text: `(${left.getText()}) ${to} (${right.getText()})` }]
}

const forced = (node: ts.Expression): Mutant[] =>
  [true, false].map((value) => changed(node, node, String(value), unlessAlways(value, node, [node])))

function mutantsAt(node: ts.Node): Mutant[] {
  if (ts.isBinaryExpression(node)) return mutantsOfOperator(node)
  if (ts.isIfStatement(node)) return forced(node.expression)
  if (ts.isConditionalExpression(node)) return forced(node.condition)
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.ExclamationToken)
    return [changed(node, node, `!${node.getText()}`)]
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return []
  const to = swapOf(node.expression.name)
  return to === undefined ? [] : [changed(node, node.expression.name, to)]
}

/** Every small change to the logic of one source file. */
function mutantsOf(file: string, text: string): Mutant[] {
  const mutants: Mutant[] = []
  const visit = (node: ts.Node): void => {
    mutants.push(...mutantsAt(node))
    ts.forEachChild(node, visit)
  }
  visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true))
  return mutants
}

export const allMutants = (): Mutant[] =>
  FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => `${folder}/${String(name)}`),
  )
    .filter((file) => file.endsWith('.ts'))
    .sort()
    .flatMap((file) => mutantsOf(file, readFileSync(file, 'utf8')))
