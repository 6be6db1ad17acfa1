// One run of the unchanged code, with probes in it, tells in which histories each mutant could behave differently.
// A history that is wrongly left out could only lower the score.

import ts from 'typescript'

/** Text to put around an expression. `ID` stands for the mutant's number. */
export interface Wrapping {
  readonly node: ts.Node
  readonly before: string
  readonly after: string
}

/** Fires whenever the expression is evaluated. */
export const reaching = (node: ts.Node): Wrapping[] => [
  { node, before: '(firedProbes[ID] = 1, ', after: ')' },
]

const MUTATORS = /^(add|clear|delete|pop|push|reverse|set|shift|sort|splice|unshift)$/
const { SyntaxKind } = ts

function declarationsOf(name: string, node: ts.Node): ts.Node[] {
  const declares = ts.isFunctionDeclaration(node) || ts.isVariableDeclaration(node)
  if (declares && node.name?.getText() === name) return [node]
  return node.getChildren().flatMap((child) => declarationsOf(name, child))
}

/** Whether it matters that the node is evaluated. The functions of other files are taken to be pure. */
function hasEffect(node: ts.Node, seen = new Set<string>()): boolean {
  const { kind } = node
  if (kind >= SyntaxKind.FirstAssignment && kind <= SyntaxKind.LastAssignment)
    return ts.isBinaryExpression(node.parent)
  if ([SyntaxKind.YieldKeyword, SyntaxKind.PlusPlusToken, SyntaxKind.MinusMinusToken].includes(kind))
    return true
  const parts = [...node.getChildren()]
  if (ts.isCallExpression(node)) {
    const callee = node.expression
    if (ts.isPropertyAccessExpression(callee) && MUTATORS.test(callee.name.text)) return true
    if (ts.isIdentifier(callee) && !seen.has(callee.text)) {
      seen.add(callee.text)
      parts.push(...declarationsOf(callee.text, node.getSourceFile()))
    }
  }
  return parts.some((part) => hasEffect(part, seen))
}

/** Whether only its truth is used, and not its value. */
function isTested(node: ts.Node): boolean {
  const { parent } = node
  if (ts.isIfStatement(parent)) return true
  if (ts.isConditionalExpression(parent)) return parent.condition === node
  if (ts.isPrefixUnaryExpression(parent)) return parent.operator === SyntaxKind.ExclamationToken
  const isLogical = ts.isBinaryExpression(parent) && ['&&', '||'].includes(parent.operatorToken.getText())
  return (isLogical || ts.isParenthesizedExpression(parent)) && isTested(parent)
}

/** For a mutant of the node that changes nothing as long as each of these operands has that value. */
export function unlessAlways(value: boolean, node: ts.Node, operands: readonly ts.Node[]): Wrapping[] {
  if (hasEffect(node)) return reaching(node)
  const after = `, ${value}, ${isTested(node)})`
  return operands.map((operand) => ({ node: operand, before: 'fireUnless(ID, ', after }))
}
