import { readQuantity } from '../../../../core/objects/quantity.js'
import { type Library, READS_FIRST, fullName } from '../model/overload.js'
import { Opaque, Unevaluable, fail, order } from '../model/values.js'

/** In billionths, which is as fine as a quantity gets. */
const NANO = -9
const MAX_EXPONENT = 1000

/**
 * `scale` is the power of ten that the server counts in, while the count fits 64 bits. Only then, and only
 * if it is no fraction, is a quantity an integer to the server: `1000m` is none.
 */
type Quantity = Opaque<{ readonly nanos: bigint; readonly scale?: number }>

const powerOfTen = (exponent: number): bigint => 10n ** BigInt(exponent - NANO)
const fits = (value: bigint): boolean => BigInt.asIntN(64, value) === value

const quantityOf = (nanos: bigint, scale?: number): Quantity =>
  new Opaque(fullName('quantity'), nanos, {
    nanos,
    scale: scale !== undefined && fits(nanos / powerOfTen(scale)) ? scale : undefined,
  })

function quantity(text: string): Quantity {
  const { amount, scale } =
    readQuantity(text) ??
    fail(
      /^[-+]?[\d.]*(?![\d.])[eEinumkKMGTP]*[-+]?\d*$/.test(text) && text !== ''
        ? "unable to parse quantity's suffix"
        : "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'",
    )
  if (Math.max(amount.exponent, scale ?? 0) > MAX_EXPONENT)
    throw new Unevaluable(`a quantity is beyond 1e${MAX_EXPONENT}`)
  return quantityOf(BigInt(amount.digits) * powerOfTen(amount.exponent) * (amount.negative ? -1n : 1n), scale)
}

function sum({ content: left }: Quantity, operand: Quantity | bigint, sign: bigint): Quantity {
  const right = typeof operand === 'bigint' ? { nanos: operand * powerOfTen(0), scale: 0 } : operand.content
  const nanos = left.nanos + sign * right.nanos
  if (left.scale === undefined || right.scale === undefined) return quantityOf(nanos)
  return quantityOf(
    nanos,
    right.nanos === 0n ? left.scale : left.nanos === 0n ? right.scale : Math.min(left.scale, right.scale),
  )
}

function integerIn({ content: { nanos, scale = -1 } }: Quantity): bigint | undefined {
  const whole = nanos / powerOfTen(0)
  return scale >= 0 && fits(whole) ? whole : undefined
}

const compared = (left: Quantity, right: Quantity): number => order(left.content.nanos, right.content.nanos)

export const quantities = (): Library => ({
  'quantity(string): quantity': [quantity, READS_FIRST],
  'isQuantity(string): bool': [(text: string) => readQuantity(text) !== undefined, READS_FIRST],
  'sign(quantity): int': ({ content }: Quantity) => BigInt(order(content.nanos, 0n)),
  'quantity.isInteger(): bool': (value: Quantity) => integerIn(value) !== undefined,
  'quantity.asInteger(): int': (value: Quantity) =>
    integerIn(value) ?? fail('cannot convert value to integer'),
  'quantity.asApproximateFloat(): double': ({ content: { nanos, scale = NANO } }: Quantity) =>
    Number(nanos / powerOfTen(scale)) * Number(`1e${scale}`),
  'quantity.add(quantity): quantity': (a: Quantity, b: Quantity) => sum(a, b, 1n),
  'quantity.add(int): quantity': (a: Quantity, b: bigint) => sum(a, b, 1n),
  'quantity.sub(quantity): quantity': (a: Quantity, b: Quantity) => sum(a, b, -1n),
  'quantity.sub(int): quantity': (a: Quantity, b: bigint) => sum(a, b, -1n),
  'quantity.isGreaterThan(quantity): bool': (a: Quantity, b: Quantity) => compared(a, b) > 0,
  'quantity.isLessThan(quantity): bool': (a: Quantity, b: Quantity) => compared(a, b) < 0,
  'quantity.compareTo(quantity): int': (a: Quantity, b: Quantity) => BigInt(compared(a, b)),
})
