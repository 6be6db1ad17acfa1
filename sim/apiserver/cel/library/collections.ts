import { type Library, type Scaling, forEachType, reading } from '../model/overload.js'
import {
  BuiltList,
  Duration,
  List,
  Mapping,
  Optional,
  Timestamp,
  Uint,
  type Value,
  answerOr,
  checkedInt,
  compare,
  equalOr,
  fail,
  noOverload,
  numberIn,
  sizeOf,
} from '../model/values.js'

const VISITS_ITEMS: Scaling = { cost: ({ size, itemSize = 0 }) => size * (1 + reading(itemSize)) }
const visitsPairs = (times: number): Scaling => ({
  cost: (left, right) => 1 + times * left.size * right.size,
})

function extreme(list: List, name: 'min' | 'max'): Value {
  if (list.size === 0) fail(`${name} called on empty list`)
  return list
    .items()
    .reduce((best, item) => (compare(best, item) === (name === 'min' ? 1 : -1) ? item : best))
}

const isSorted = (list: List): boolean =>
  list.items().every((item, index) => index === 0 || compare(list.at(index - 1), item) <= 0)

const total = (list: List, amountOf: (item: Value) => bigint | false): bigint =>
  list.items().reduce<bigint>((sum, item) => {
    const amount = amountOf(item)
    return amount === false ? noOverload() : sum + amount
  }, 0n)

const containsAll = (list: List, wanted: List): boolean => wanted.items().every((item) => list.contains(item))

const lists = (): Library => ({
  ...forEachType('int uint double bool duration timestamp string bytes', (type) => ({
    [`list<${type}>.isSorted(): bool`]: [isSorted, VISITS_ITEMS],
    [`list<${type}>.min(): ${type}`]: [(list: List) => extreme(list, 'min'), VISITS_ITEMS],
    [`list<${type}>.max(): ${type}`]: [(list: List) => extreme(list, 'max'), VISITS_ITEMS],
  })),
  'list<int>.sum(): int': [
    (list: List) => checkedInt(total(list, (item) => typeof item === 'bigint' && item)),
    VISITS_ITEMS,
  ],
  'list<uint>.sum(): uint': [
    (list: List) => new Uint(total(list, (item) => item instanceof Uint && item.content)),
    VISITS_ITEMS,
  ],
  'list<double>.sum(): double': [
    (list: List) =>
      list.items().reduce<number>((sum, item) => sum + (typeof item === 'number' ? item : noOverload()), 0),
    VISITS_ITEMS,
  ],
  'list<duration>.sum(): duration': [
    (list: List) => new Duration(total(list, (item) => item instanceof Duration && item.content)),
    VISITS_ITEMS,
  ],
  'list<A>.indexOf(A): int': [
    (list: List, wanted: Value) => BigInt(list.items().findIndex((item) => equalOr(false, item, wanted))),
    VISITS_ITEMS,
  ],
  'list<A>.lastIndexOf(A): int': [
    (list: List, wanted: Value) => BigInt(list.items().findLastIndex((item) => equalOr(false, item, wanted))),
    VISITS_ITEMS,
  ],
  'sets::contains(list<A>, list<A>): bool': [containsAll, visitsPairs(1)],
  'sets::equivalent(list<A>, list<A>): bool': [
    (a: List, b: List) => containsAll(a, b) && containsAll(b, a),
    visitsPairs(2),
  ],
  'sets::intersects(list<A>, list<A>): bool': [
    (a: List, b: List) => a.items().some((item) => answerOr(false, () => b.contains(item))),
    visitsPairs(1),
  ],
})

function isZero(value: Value): boolean {
  if (value instanceof Timestamp) return value.content === -62_135_596_800_000_000_000n
  if (value instanceof Duration) return value.content === 0n
  return value === null || value === false || Number(numberIn(value) ?? sizeOf(value)) === 0
}

export const contentOfOptional = (value: Value): Value | undefined =>
  value instanceof Optional ? value.value : noOverload()

const unwrap = (list: List): List =>
  new BuiltList(
    list
      .items()
      .map(contentOfOptional)
      .filter((item) => item !== undefined),
  )

const optionals = (): Library => ({
  'optional::of(A): optional<A>': (value: Value) => new Optional(value),
  'optional::ofNonZeroValue(A): optional<A>': (value: Value) =>
    new Optional(isZero(value) ? undefined : value),
  'optional::none(): optional<A>': () => new Optional(),
  'optional<A>.hasValue(): bool': ({ value }: Optional) => value !== undefined,
  'optional<A>.value(): A': ({ value }: Optional) =>
    value === undefined ? fail('optional.none() dereference') : value,
  // The evaluator takes these two itself, since they may not need their argument.
  'optional<A>.or(optional<A>): optional<A>': noOverload,
  'optional<A>.orValue(A): A': noOverload,
  'list<A>.first(): optional<A>': (list: List) => new Optional(list.size > 0 ? list.at(0) : undefined),
  'list<A>.last(): optional<A>': (list: List) =>
    new Optional(list.size > 0 ? list.at(list.size - 1) : undefined),
  'optional::unwrap(list<optional<A>>): list<A>': unwrap,
  'list<optional<A>>.unwrapOpt(): list<A>': unwrap,
})

const size = (value: string | Uint8Array | List | Mapping): bigint =>
  BigInt(typeof value === 'string' && /[\ud800-\udbff]/.test(value) ? [...value].length : sizeOf(value))

export const collections = (): Library => ({
  ...forEachType('string bytes list<A> map<A,B>', (type) => ({
    [`size(${type}): int`]: size,
    [`${type}.size(): int`]: size,
  })),
  ...lists(),
  ...optionals(),
})
