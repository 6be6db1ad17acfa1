import { functionAround, isWrapper, memberName, type Node, type SourceCode, variableOf } from './syntax.js'

/** Why a program is never run. */
export type Mistake = 'dropped' | 'noStar' | 'awaited' | 'returned' | 'takenForResult'

interface Context {
  readonly source: SourceCode
  takesData(call: Node): boolean
  /** The variables on the way here, which may be assigned to one another. */
  readonly followed?: readonly unknown[]
}

const READERS = [
  ...['BinaryExpression', 'TemplateLiteral', 'UnaryExpression', 'SpreadElement', 'ForOfStatement'],
  ...['IfStatement', 'WhileStatement', 'DoWhileStatement', 'SwitchStatement'],
]

/** The widest expression whose value may be that of the node. */
function widened(node: Node): Node {
  const { parent } = node
  const passesOn =
    isWrapper(parent) ||
    parent.type === 'LogicalExpression' ||
    (parent.type === 'ConditionalExpression' && parent.test !== node) ||
    (parent.type === 'SequenceExpression' && parent.expressions?.at(-1) === node)
  return passesOn ? widened(parent) : node
}

function fateOfVariable(target: Node | undefined, context: Context, isList: boolean): Mistake | undefined {
  if (target?.type.endsWith('Pattern')) return isList ? undefined : 'takenForResult'
  const variable = target?.type === 'Identifier' ? variableOf(context.source, target) : undefined
  const { followed = [] } = context
  if (!variable || followed.includes(variable)) return undefined
  if (variable.defs.some(({ node }) => node.parent.parent?.type === 'ExportNamedDeclaration'))
    return undefined
  const reads = variable.references.filter((each) => each.isRead())
  const fates = reads.map(({ identifier }) =>
    fateOf(identifier, { ...context, followed: [...followed, variable] }, isList),
  )
  return fates.includes(undefined) ? undefined : (fates[0] ?? 'dropped')
}

function fateOfResult(callback: Node | undefined, context: Context, isList: boolean): Mistake | undefined {
  if (!callback) return undefined
  if (callback.generator) return isList ? undefined : 'returned'
  const method = callback.parent.arguments?.includes(callback)
    ? memberName(callback.parent.callee)
    : undefined
  if (method === 'forEach') return 'dropped'
  return method === 'map' || method === 'flatMap' ? fateOf(callback.parent, context, true) : undefined
}

/** Whether the node is, or is within a literal that is, an argument which would be sent as it stands. */
function isSentAsData(node: Node, context: Context): boolean {
  const { parent } = widened(node)
  if (['Property', 'ObjectExpression', 'ArrayExpression'].includes(parent.type))
    return isSentAsData(parent, context)
  return parent.type === 'CallExpression' && context.takesData(parent)
}

/** The mistake in what becomes of a program, or of a list of them. One that is handed on may yet be run. */
export function fateOf(start: Node, context: Context, isList = false): Mistake | undefined {
  const node = widened(start)
  const { parent } = node
  if (isSentAsData(node, context)) return 'takenForResult'
  switch (parent.type) {
    case 'ExpressionStatement':
    case 'SequenceExpression':
      return 'dropped'
    case 'YieldExpression':
      return isList ? 'dropped' : parent.delegate ? undefined : 'noStar'
    case 'AwaitExpression':
      return 'awaited'
    case 'VariableDeclarator':
      return fateOfVariable(parent.id, context, isList)
    case 'AssignmentExpression':
      return fateOfVariable(parent.left, context, isList)
    case 'ReturnStatement':
    case 'ArrowFunctionExpression':
      return fateOfResult(functionAround(node), context, isList)
    case 'ArrayExpression':
      return fateOf(parent, context, true)
    case 'CallExpression':
      return parent.callee?.object?.name === 'Promise' ? 'awaited' : undefined
    case 'MemberExpression':
      // A test or an interpreter may step it by hand.
      return isList || parent.computed || ['next', 'throw', 'return'].includes(memberName(parent) ?? '')
        ? undefined
        : 'takenForResult'
    default:
      if (parent.operator === 'void') return 'dropped'
      return !isList && (READERS.includes(parent.type) || parent.test === node) ? 'takenForResult' : undefined
  }
}
