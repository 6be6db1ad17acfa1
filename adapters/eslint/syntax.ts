// The few parts of ESLint's interface that the rule needs, so that the package depends on neither it nor its parsers.

/** A node of ESTree or its TypeScript extension. Which fields it has depends on `type`. */
export interface Node {
  readonly type: string
  readonly parent: Node
  readonly name?: string
  readonly value?: unknown
  readonly operator?: string
  readonly computed?: boolean
  readonly delegate?: boolean
  readonly generator?: boolean
  readonly arguments?: readonly Node[]
  readonly expressions?: readonly Node[]
  readonly argument?: Node | null
  readonly body?: Node
  readonly callee?: Node
  readonly expression?: Node
  readonly id?: Node
  readonly imported?: Node
  readonly init?: Node | null
  readonly key?: Node
  readonly left?: Node
  readonly object?: Node
  readonly property?: Node
  readonly returnType?: Node
  readonly source?: Node
  readonly test?: Node
  readonly typeAnnotation?: Node
  readonly typeName?: Node
}

interface Variable {
  readonly defs: readonly { readonly type: string; readonly node: Node; readonly name: Node }[]
  readonly references: readonly { readonly identifier: Node; isRead(): boolean }[]
}

interface Scope {
  readonly set: ReadonlyMap<string, Variable>
  readonly upper: Scope | null
}

export interface Type {
  readonly symbol?: { readonly name: string }
  readonly aliasSymbol?: { readonly declarations?: readonly { getSourceFile(): { fileName: string } }[] }
  readonly types?: readonly Type[]
}

export interface SourceCode {
  getScope(node: Node): Scope
  /** typescript-eslint has a `program` when it is asked for type information. */
  readonly parserServices?: {
    readonly program?: { getTypeChecker(): { getTypeArguments(type: Type): readonly Type[] } } | null
    getTypeAtLocation(node: Node): Type
  }
}

export function variableOf(source: SourceCode, identifier: Node): Variable | undefined {
  for (let scope: Scope | null = source.getScope(identifier); scope; scope = scope.upper) {
    const variable = scope.set.get(identifier.name ?? '')
    if (variable) return variable
  }
  return undefined
}

export const isFunction = ({ type }: Node): boolean =>
  ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression'].includes(type)

export function functionAround(node: Node): Node | undefined {
  let around: Node | null = node.parent
  while (around && !isFunction(around)) around = around.parent as Node | null
  return around ?? undefined
}

/** `b` for `a.b`. */
export const memberName = (node: Node | undefined): string | undefined =>
  node?.type === 'MemberExpression' && !node.computed ? node.property?.name : undefined

/** These give the value of their `expression` unchanged. */
export const isWrapper = ({ type }: Node): boolean =>
  ['ChainExpression', 'TSAsExpression', 'TSNonNullExpression', 'TSSatisfiesExpression'].includes(type)
