import { DURATION, OPTIONAL, TIMESTAMP } from './types.js'

/** A BigInt is an int, and a number is a double. */
export type Value = null | boolean | bigint | number | string | Uint8Array | Composite

/** CEL's error value, which `&&`, `||`, `all` and `exists` may absorb. It is no `Error`: stack traces are slow. */
export class Failure {
  constructor(readonly message: string) {}
}

/** A failure that nothing absorbs: a real server's evaluation crashes, and reports that. */
export class Panic {
  constructor(readonly message: string) {}
}

/** A real server would have an answer, and the simulator has none. */
export class Unevaluable {
  constructor(readonly reason: string) {}
}

export function fail(message: string): never {
  throw new Failure(message)
}

export const noOverload = (): never => fail('no such overload')

/** Whether any subject passes. That outweighs a failure of any other, even an earlier one. */
export function anyPasses<Subject>(
  subjects: Iterable<Subject>,
  test: (subject: Subject) => boolean,
): boolean {
  let failure: Failure | undefined
  for (const subject of subjects) {
    try {
      if (test(subject)) return true
    } catch (thrown) {
      if (!(thrown instanceof Failure)) throw thrown
      failure ??= thrown
    }
  }
  if (failure) throw failure
  return false
}

export abstract class Composite {
  abstract readonly type: string
  /** Roughly the work of visiting all of it. */
  readonly weight: number = 1
  /** What it was read from, if that is JSON. */
  readonly json?: unknown
  abstract equals(other: Value): boolean
}

/** A value of a type that has no parts, such as a URL. Those with the same identity are equal. */
export class Opaque<Content = unknown> extends Composite {
  constructor(
    readonly type: string,
    readonly identity: string | bigint,
    readonly content: Content,
  ) {
    super()
  }

  equals(other: Value): boolean {
    return other instanceof Opaque && other.type === this.type && other.identity === this.identity
  }
}

export class Uint extends Opaque<bigint> {
  constructor(value: bigint) {
    super('uint', BigInt.asUintN(64, value) === value ? value : fail('unsigned integer overflow'), value)
  }
}

export const checkedInt = (value: bigint): bigint =>
  BigInt.asIntN(64, value) === value ? value : fail('integer overflow')

/** In nanoseconds. */
export class Duration extends Opaque<bigint> {
  constructor(nanos: bigint) {
    super(DURATION, checkedInt(nanos), nanos)
  }
}

/** In nanoseconds since 1970. Only its text shows the offset from UTC that it was written with. */
export class Timestamp extends Opaque<bigint> {
  constructor(
    nanos: bigint,
    readonly offsetMinutes = 0,
  ) {
    super(TIMESTAMP, nanos, nanos)
  }
}

export const typeValue = (name: string): Opaque<string> => new Opaque('type', name, name)

export class Optional extends Composite {
  readonly type = OPTIONAL
  override readonly weight: number

  constructor(readonly value?: Value) {
    super()
    this.weight = weightOf(value ?? null)
  }

  equals(other: Value): boolean {
    if (!(other instanceof Optional)) return false
    return this.value === undefined || other.value === undefined
      ? this.value === other.value
      : equal(this.value, other.value)
  }
}

const totalWeight = (values: readonly Value[]): number =>
  values.reduce<number>((sum, each) => sum + weightOf(each), 1)

export abstract class List extends Composite {
  readonly type = 'list'
  abstract readonly size: number
  abstract at(index: number): Value

  items(): readonly Value[] {
    return Array.from({ length: this.size }, (_, index) => this.at(index))
  }

  equals(other: Value): boolean {
    return (
      other instanceof List &&
      other.size === this.size &&
      this.items().every((item, index) => equalOr(true, item, other.at(index)))
    )
  }

  contains(wanted: Value): boolean {
    return this.items().some((item) => equalOr(false, wanted, item))
  }

  plus(other: List): List {
    return new BuiltList(this.items().concat(other.items()))
  }
}

/** A list that an expression makes. */
export class BuiltList extends List {
  readonly size: number
  override readonly weight: number

  constructor(private readonly values: readonly Value[]) {
    super()
    this.size = values.length
    this.weight = totalWeight(values)
  }

  at(index: number): Value {
    return this.values[index] ?? null
  }

  override items(): readonly Value[] {
    return this.values
  }
}

/** A map, or an object, which differs only in its static type. */
export abstract class Mapping extends Composite {
  readonly type = 'map'
  abstract readonly size: number
  abstract keys(): readonly Value[]
  abstract get(key: Value): Value | undefined

  equals(other: Value): boolean {
    if (!(other instanceof Mapping) || other.size !== this.size) return false
    return this.keys().every((key) => {
      const theirs = other.get(key)
      return theirs !== undefined && equalOr(true, this.get(key) ?? null, theirs)
    })
  }
}

/** Equal numbers are the same key, whatever their types. */
function keyOf(key: Value): unknown {
  if (typeof key === 'number') return Number.isInteger(key) ? BigInt(key) : key
  if (key instanceof Uint) return key.content
  if (typeof key === 'string') return ` ${key}`
  return key instanceof Opaque ? `${key.type} ${key.identity}` : key
}

/** A map that an expression makes. Of equal keys, the last counts. */
export class BuiltMap extends Mapping {
  readonly size: number
  override readonly weight: number
  private readonly entries: ReadonlyMap<unknown, readonly [Value, Value]>

  constructor(entries: readonly (readonly [Value, Value])[]) {
    super()
    this.entries = new Map(entries.map((entry) => [keyOf(entry[0]), entry]))
    this.size = this.entries.size
    this.weight = totalWeight(entries.flat())
  }

  keys(): readonly Value[] {
    return [...this.entries.values()].map(([key]) => key)
  }

  get(key: Value): Value | undefined {
    return this.entries.get(keyOf(key))?.[1]
  }
}

const PRIMITIVES: Readonly<Record<string, string>> = {
  boolean: 'bool',
  bigint: 'int',
  number: 'double',
  string: 'string',
}

export const typeNameOf = (value: Value): string =>
  value instanceof Composite
    ? value.type
    : value === null
      ? 'null_type'
      : (PRIMITIVES[typeof value] ?? 'bytes')

/** As cost counts it. */
export function sizeOf(value: Value): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return value.length
  if (value instanceof Optional) return sizeOf(value.value ?? null)
  return value instanceof List || value instanceof Mapping ? value.size : 1
}

export const weightOf = (value: Value): number =>
  value instanceof Composite ? value.weight : 1 + sizeOf(value) / 16

export const numberIn = (value: Value): bigint | number | undefined =>
  typeof value === 'bigint' || typeof value === 'number'
    ? value
    : value instanceof Uint
      ? value.content
      : undefined

export const order = <A>(left: A, right: A): number => (left < right ? -1 : left > right ? 1 : 0)

function compareBytes(left: Uint8Array, right: Uint8Array): number {
  const index = left.findIndex((byte, at) => byte !== right[at])
  return index < 0 ? order(left.length, right.length) : order(left[index] ?? -1, right[index] ?? -1)
}

export const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text)

/** -1, 0 or 1. Numbers of different types have an order too, and text is ordered by code point. */
export function compare(left: Value, right: Value): number {
  const [first, second] = [numberIn(left), numberIn(right)]
  if (first !== undefined && second !== undefined) {
    if (Number.isNaN(first) || Number.isNaN(second)) fail('NaN values cannot be ordered')
    return typeof first === typeof second ? order(first, second) : order(Number(first), Number(second))
  }
  if (typeNameOf(left) !== typeNameOf(right)) return noOverload()
  if (typeof left === 'string' && /[\ud800-\udfff]/.test(`${left}${right}`))
    return compareBytes(bytesOf(left), bytesOf(right as string))
  if (left instanceof Uint8Array) return compareBytes(left, right as Uint8Array)
  if (left instanceof Duration || left instanceof Timestamp)
    return order(left.content, (right as Duration).content)
  return typeof left === 'object' ? noOverload() : order(left, right)
}

export function equal(left: Value, right: Value): boolean {
  if (left === null || right === null) return left === right
  const [first, second] = [numberIn(left), numberIn(right)]
  if (first !== undefined) {
    return typeof first === typeof second
      ? first === second
      : second !== undefined && Number(first) === Number(second)
  }
  if (left instanceof Uint8Array) return right instanceof Uint8Array && compareBytes(left, right) === 0
  return left instanceof Composite ? left.equals(right) : left === right
}

/** Comparing parts of a resource can fail. `==` reports that, but most callers assume an answer. */
export function answerOr(assumed: boolean, comparison: () => boolean): boolean {
  try {
    return comparison()
  } catch (thrown) {
    if (thrown instanceof Failure) return assumed
    throw thrown
  }
}

export const equalOr = (assumed: boolean, left: Value, right: Value): boolean =>
  answerOr(assumed, () => equal(left, right))
