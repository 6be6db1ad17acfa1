/** Present from Node 21 on. */
const rawJson = (JSON as { rawJSON?: (text: string) => unknown }).rawJSON

/**
 * An integer of 64 bits that a double would print with other digits. It stands where a number would, so
 * it computes, compares and serialises as the nearest one; a BigInt would throw there. It is a boxed
 * string because `structuredClone` keeps the contents of that box, and `JSON.stringify` accepts the clone.
 */
class LargeInteger extends String {
  [Symbol.toPrimitive](hint: string): string | number {
    return hint === 'string' ? this.toString() : Number(this.toString())
  }

  toJSON(): unknown {
    return rawJson ? rawJson(this.toString()) : Number(this.toString())
  }

  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return this.toString()
  }
}

export type { LargeInteger }

export const isLargeInteger = (value: unknown): value is LargeInteger => value instanceof LargeInteger

/** Whether JSON would hold a number here. */
export const isNumeric = (value: unknown): value is number =>
  typeof value === 'number' || value instanceof LargeInteger

/** `typeof`, to which a large integer is a number. */
export const jsonTypeOf = (value: unknown): string => (isLargeInteger(value) ? 'number' : typeof value)

/** Equal integers are one object for as long as anything holds it, so `===`, sets and maps work on them. */
const living = new Map<string, WeakRef<LargeInteger>>()
const departures = new FinalizationRegistry<string>((digits) => {
  if (!living.get(digits)?.deref()) living.delete(digits)
})

const fitsInt64 = (value: bigint): boolean => BigInt.asIntN(64, value) === value

/** An integer as objects hold it. Beyond 64 bits that is the nearest double, as in Kubernetes. */
export function jsonInteger(value: bigint): number | LargeInteger {
  const [digits, nearest] = [String(value), Number(value)]
  if (String(nearest) === digits || !fitsInt64(value)) return nearest
  let integer = living.get(digits)?.deref()
  if (!integer) {
    integer = Object.freeze(new LargeInteger(digits))
    living.set(digits, new WeakRef(integer))
    departures.register(integer, digits)
  }
  return integer
}

/** Whether a server reads this as an integer of 64 bits. A number counts as the digits that it prints. */
export const isInt64 = (value: unknown): value is number =>
  Number.isInteger(value) ? Math.abs(value as number) < 2 ** 63 : isLargeInteger(value)

/** The integer in a BigInt, a large integer or a structured clone of one. */
export function integerIn(value: unknown): bigint | undefined {
  if (typeof value === 'bigint') return value
  // Not `instanceof`: under Jest, a clone comes from another realm.
  if (typeof value !== 'object' || Object.prototype.toString.call(value) !== '[object String]')
    return undefined
  const digits = String(value)
  return /^-?[1-9]\d{15,18}$/.test(digits) ? BigInt(digits) : undefined
}

/**
 * An integer of 64 bits with every digit, as objects that were read hold it: `===` tells whether a field
 * has this value. It is typed as a number so that it fits the fields of typed kinds.
 */
export function exactInteger(value: bigint | string): number {
  const isInteger = typeof value === 'bigint' || (typeof value === 'string' && /^-?\d+$/.test(value))
  if (!isInteger) throw new TypeError('exactInteger: value must be a BigInt or a string of digits')
  if (!fitsInt64(BigInt(value))) throw new RangeError(`exactInteger: value must fit 64 bits, not ${value}`)
  return jsonInteger(BigInt(value)) as number
}
