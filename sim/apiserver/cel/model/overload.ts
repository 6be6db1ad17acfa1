import { DURATION, OPTIONAL, TIMESTAMP, type Type, typeNamed } from './types.js'
import type { Value } from './values.js'

/** What is known of an operand's size: when a rule runs the exact one, and before that an upper bound. */
export interface Extent {
  readonly size: number
  /** The lower bound. */
  readonly least: number
  /** The size of each of a list's items, if they are text or bytes. */
  readonly itemSize?: number
  /** The operand itself, if it is a literal. */
  readonly literal?: Value
}

/** How a function's work grows with its operands. Without it, a call costs 1. */
export interface Scaling {
  readonly cost?: (first: Extent, second: Extent, third: Extent) => number
  /** An upper bound for the size of the result. Without it, there is none. */
  readonly size?: (first: Extent, second: Extent, third: Extent) => number
}

/** It is only called with operands of the types in its signature. */
type Implementation = (...operands: never[]) => Value

/**
 * Functions by signature: `size(string): int`, or for a method, `string.size(): int`. `A` and `B` stand for
 * any type.
 */
export type Library = Readonly<Record<string, Implementation | readonly [Implementation, Scaling]>>

export interface Overload extends Scaling {
  readonly name: string
  readonly isMethod: boolean
  readonly parameters: readonly Type[]
  readonly result: Type
  readonly run: (...operands: Value[]) => Value
}

/** The cost of reading this many characters. */
export const reading = (size: number): number => Math.ceil(size * 0.1)

export const READS_FIRST: Scaling = { cost: ({ size }) => reading(size) }

/** The same functions for each of some types, which are separated by spaces. */
export const forEachType = (types: string, library: (type: string) => Library): Library =>
  Object.assign({}, ...types.split(' ').map(library))

const FULL_NAMES: Readonly<Record<string, string>> = {
  duration: DURATION,
  timestamp: TIMESTAMP,
  optional: OPTIONAL,
  url: 'kubernetes.URL',
  quantity: 'kubernetes.Quantity',
  semver: 'kubernetes.Semver',
  format: 'kubernetes.NamedFormat',
  ip: 'net.IP',
  cidr: 'net.CIDR',
}

export const fullName = (short: string): string => FULL_NAMES[short] ?? short

/** Reads `list<int>, map<A, B>`, up to the end or to the bracket that closes an outer type. */
function readTypes(words: string[]): Type[] {
  const types: Type[] = []
  for (let word = words.shift(); word && word !== '>'; word = words.shift())
    types.push(typeNamed(fullName(word), ...(words[0] === '<' && words.shift() ? readTypes(words) : [])))
  return types
}

export function overloadOf(signature: string, entry: Library[string]): Overload {
  const [, head = '', listed, result] = /^(.*)\((.*)\): (.*)$/.exec(signature) ?? []
  // A namespace, as in `optional.of`, is written with `::` to tell it from a method's target.
  const [name = '', target = ''] = head.split('.').reverse()
  const parameters = readTypes(`${target} ${listed} ${result}`.match(/\w+|[<>]/g) ?? [])
  const [run, scaling] = typeof entry === 'function' ? [entry] : entry
  return {
    ...scaling,
    name: name.replace('::', '.'),
    isMethod: target !== '',
    result: parameters.pop() as Type,
    parameters,
    run: run as Overload['run'],
  }
}
