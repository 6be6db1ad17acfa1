import { type Library, type Scaling, forEachType, reading } from '../model/overload.js'
import {
  BuiltList,
  List,
  Mapping,
  Optional,
  Uint,
  type Value,
  checkedInt,
  compare,
  equal,
  equalOr,
  fail,
  noOverload,
  numberIn,
  typeNameOf,
} from '../model/values.js'

const COMPARES: Scaling = { cost: (left, right) => reading(Math.min(left.size, right.size)) }
const JOINS: Scaling = {
  cost: (left, right) => reading(left.size + right.size),
  size: (left, right) => left.size + right.size,
}

const comparisons = (left: string, right: string, scaling: Scaling = {}): Library => ({
  [`_<_(${left}, ${right}): bool`]: [(a: Value, b: Value) => compare(a, b) < 0, scaling],
  [`_<=_(${left}, ${right}): bool`]: [(a: Value, b: Value) => compare(a, b) <= 0, scaling],
  [`_>_(${left}, ${right}): bool`]: [(a: Value, b: Value) => compare(a, b) > 0, scaling],
  [`_>=_(${left}, ${right}): bool`]: [(a: Value, b: Value) => compare(a, b) >= 0, scaling],
})

const WHOLE_ARITHMETIC: Readonly<Record<string, (a: bigint, b: bigint) => bigint>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0n ? fail('division by zero') : a / b),
  '%': (a, b) => (b === 0n ? fail('modulus by zero') : a - b * (b === -1n ? checkedInt(-a) : a / b)),
}

const wholeArithmetic = (): Library =>
  Object.fromEntries(
    Object.entries(WHOLE_ARITHMETIC).flatMap(([operator, apply]): [string, Library[string]][] => [
      [`_${operator}_(int, int): int`, (a: bigint, b: bigint) => checkedInt(apply(a, b))],
      [`_${operator}_(uint, uint): uint`, (a: Uint, b: Uint) => new Uint(apply(a.content, b.content))],
    ]),
  )

function itemAt(list: List, key: Value): Value | undefined {
  const index = Number(numberIn(key) ?? fail(`unsupported index type '${typeNameOf(key)}' in list`))
  if (typeof key !== 'bigint' && !(list instanceof BuiltList)) fail(`unsupported index: ${index}`)
  if (!Number.isInteger(index)) fail(`unsupported index value ${index} in list`)
  return index >= 0 && index < list.size ? list.at(index) : undefined
}

/** A field, an entry or an item, if it is there. */
export const partOf = (whole: Value, key: Value): Value | undefined =>
  whole instanceof Mapping ? whole.get(key) : whole instanceof List ? itemAt(whole, key) : undefined

/** Once a path is optional, so is each further step. */
export function optionalPart(whole: Value, key: Value): Optional {
  const content = whole instanceof Optional ? whole.value : whole
  return new Optional(content === undefined ? undefined : partOf(content, key))
}

export function requiredPart(whole: Value, key: Value): Value {
  if (whole instanceof Optional) return optionalPart(whole, key)
  const part = partOf(whole, key)
  if (part !== undefined) return part
  return fail(
    `${whole instanceof List ? 'index out of bounds' : 'no such key'}: ${String(numberIn(key) ?? key)}`,
  )
}

function joinBytes(left: Uint8Array, right: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(left.length + right.length)
  bytes.set(left)
  bytes.set(right, left.length)
  return bytes
}

export const operators = (): Library => ({
  // The evaluator takes these three itself, since they do not need every operand.
  '_&&_(bool, bool): bool': [noOverload, { cost: () => 0 }],
  '_||_(bool, bool): bool': [noOverload, { cost: () => 0 }],
  '_?_:_(bool, A, A): A': [noOverload, { cost: () => 0, size: (_, a, b) => Math.max(a.size, b.size) }],
  '!_(bool): bool': (a: boolean) => !a,
  '_==_(A, A): bool': [equal, COMPARES],
  '_!=_(A, A): bool': [(a: Value, b: Value) => !equalOr(false, a, b), COMPARES],
  ...forEachType('int uint double', (left) =>
    forEachType('int uint double', (right) => comparisons(left, right)),
  ),
  ...forEachType('bool duration timestamp', (type) => comparisons(type, type)),
  ...forEachType('string bytes', (type) => comparisons(type, type, COMPARES)),
  ...wholeArithmetic(),
  '-_(int): int': (a: bigint) => checkedInt(-a),
  '-_(double): double': (a: number) => -a,
  '_+_(double, double): double': (a: number, b: number) => a + b,
  '_-_(double, double): double': (a: number, b: number) => a - b,
  '_*_(double, double): double': (a: number, b: number) => a * b,
  '_/_(double, double): double': (a: number, b: number) => a / b,
  '_+_(string, string): string': [(a: string, b: string) => a + b, JOINS],
  '_+_(bytes, bytes): bytes': [joinBytes, JOINS],
  '_+_(list<A>, list<A>): list<A>': [(a: List, b: List) => a.plus(b), { ...JOINS, cost: () => 1 }],
  '@in(A, list<A>): bool': [
    (item: Value, list: List) => list.contains(item),
    { cost: (_, list) => list.size },
  ],
  '@in(A, map<A, B>): bool': (key: Value, map: Mapping) => map.get(key) !== undefined,
  '_[_](list<A>, int): A': requiredPart,
  '_[_](map<A, B>, A): B': requiredPart,
  '_[_](optional<list<A>>, int): optional<A>': requiredPart,
  '_[_](optional<map<A, B>>, A): optional<B>': requiredPart,
  '_[?_](list<A>, int): optional<A>': optionalPart,
  '_[?_](map<A, B>, A): optional<B>': optionalPart,
  '_[?_](optional<list<A>>, int): optional<A>': optionalPart,
  '_[?_](optional<map<A, B>>, A): optional<B>': optionalPart,
})
