import ts from 'typescript'
import type { Replacement } from '../build.js'

interface Mutant {
  /** `file:line: before -> after`. */
  readonly name: string
  readonly replacement: Replacement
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

/** The parts of a node that can be changed, each with its new text. */
function changesTo(node: ts.Node): (readonly [ts.Node, string])[] {
  const swapped = (part: ts.Node) =>
    Object.hasOwn(SWAPS, part.getText()) ? [[part, SWAPS[part.getText()]] as const] : []
  const forced = (condition: ts.Node) => ['true', 'false'].map((text) => [condition, text] as const)
  if (ts.isBinaryExpression(node)) return swapped(node.operatorToken)
  if (ts.isPropertyAccessExpression(node) && ts.isCallExpression(node.parent)) return swapped(node.name)
  if (ts.isIfStatement(node)) return forced(node.expression)
  if (ts.isConditionalExpression(node)) return forced(node.condition)
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.ExclamationToken)
    return [[node, `!${node.getText()}`]]
  return []
}

const shortened = (text: string) => text.replace(/\s+/g, ' ').slice(0, 60)

/** Every small change to the logic of one source file. */
export function mutantsOf(file: string, text: string): Mutant[] {
  const source = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true)
  const mutants: Mutant[] = []
  const visit = (node: ts.Node): void => {
    for (const [part, changed] of changesTo(node)) {
      const line = source.getLineAndCharacterOfPosition(part.getStart()).line + 1
      const to = text.slice(0, part.getStart()) + changed + text.slice(part.getEnd())
      const name = `${file}:${line}: ${shortened(part.getText())} -> ${shortened(changed)}`
      mutants.push({ name, replacement: { file, from: text, to } })
    }
    ts.forEachChild(node, visit)
  }
  visit(source)
  return mutants
}
