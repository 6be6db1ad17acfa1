import type { Value } from '../model/values.js'
import { CompileError } from './tokens.js'

interface Node<Kind extends string> {
  readonly kind: Kind
  /** The offset in the source that an error points at. */
  readonly at: number
}

export interface Literal extends Node<'literal'> {
  readonly value: Value
}

export interface Name extends Node<'name'> {
  readonly name: string
}

/** `a.b`, `a.?b` or `has(a.b)`. */
export interface Select extends Node<'select'> {
  readonly operand: Expr
  readonly field: string
  readonly mode: 'value' | 'optional' | 'presence'
}

/** A function, a method, whose target is its first operand, or an operator, named like `_+_`. */
export interface Call extends Node<'call'> {
  readonly name: string
  readonly isMethod: boolean
  readonly operands: readonly Expr[]
}

export interface Entry {
  readonly key?: Expr
  readonly value: Expr
  /** Written with `?`, and left out if it has no value. */
  readonly isOptional: boolean
}

export interface Collection extends Node<'list' | 'map'> {
  readonly entries: readonly Entry[]
}

/** A macro that binds variables to each part of a list, a map or an optional. */
export interface Loop extends Node<'loop'> {
  readonly yields: 'all' | 'exists' | 'one' | 'list' | 'map' | 'entries' | 'optional' | 'flatOptional'
  readonly range: Expr
  readonly variables: readonly string[]
  readonly filter?: Expr
  readonly body: Expr
}

/** A Protocol Buffers message, such as `google.protobuf.Duration{seconds: 1}`. */
interface Message extends Node<'message'> {
  readonly name: string
}

export type Expr = Literal | Name | Select | Call | Collection | Loop | Message

export function childrenOf(expr: Expr): readonly Expr[] {
  if (expr.kind === 'select') return [expr.operand]
  if (expr.kind === 'call') return expr.operands
  if (expr.kind === 'loop') return [expr.range, ...(expr.filter ? [expr.filter] : []), expr.body]
  return 'entries' in expr ? expr.entries.flatMap(({ key, value }) => (key ? [key, value] : value)) : []
}

/** `a.b.c` as text, since it may be the name of a type or of a function's namespace. */
export function dottedName(expr: Expr): string | undefined {
  if (expr.kind === 'name') return expr.name
  if (expr.kind !== 'select' || expr.mode !== 'value') return undefined
  const prefix = dottedName(expr.operand)
  return prefix && `${prefix}.${expr.field}`
}

/** By name and number of arguments: what a macro yields, and how many of the arguments are variables. */
const MACROS: ReadonlyMap<string, readonly [Loop['yields'], number]> = new Map([
  ['all/2', ['all', 1]],
  ['all/3', ['all', 2]],
  ['exists/2', ['exists', 1]],
  ['exists/3', ['exists', 2]],
  ['exists_one/2', ['one', 1]],
  ['exists_one/3', ['one', 2]],
  ['existsOne/3', ['one', 2]],
  ['filter/2', ['list', 1]],
  ['map/2', ['list', 1]],
  ['map/3', ['list', 1]],
  ['transformList/3', ['list', 2]],
  ['transformList/4', ['list', 2]],
  ['transformMap/3', ['map', 2]],
  ['transformMap/4', ['map', 2]],
  ['transformMapEntry/3', ['entries', 2]],
  ['transformMapEntry/4', ['entries', 2]],
  ['optMap/2', ['optional', 1]],
  ['optFlatMap/2', ['flatOptional', 1]],
])

function variableOf(expr: Expr): string {
  if (expr.kind === 'name') return expr.name
  throw new CompileError('argument must be a simple name', expr.at)
}

/** What a call stands for if it is a macro, and otherwise the call. */
export function expanded(call: Call): Expr {
  const { name, isMethod, at } = call
  const [range, ...rest] = call.operands
  if (!range) return call
  if (!isMethod && name === 'has' && rest.length === 0) {
    if (range.kind === 'select' && range.mode === 'value') return { ...range, mode: 'presence', at }
    throw new CompileError('invalid argument to has() macro', range.at)
  }
  const [yields, count] = (isMethod && MACROS.get(`${name}/${rest.length}`)) || []
  const [first, last] = [rest[0], rest.at(-1)]
  if (!yields || !count || !first || !last) return call
  const variables = rest.slice(0, count).map(variableOf)
  if (variables[0] === variables[1]) throw new CompileError(`duplicate variable name: ${variables[0]}`, at)
  const loop = { kind: 'loop', yields, range, variables, at } as const
  if (name === 'filter') return { ...loop, filter: last, body: { ...first } }
  return { ...loop, filter: rest.length > count + 1 ? rest[count] : undefined, body: last }
}
