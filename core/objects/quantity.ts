type Notation = 'decimal' | 'binary' | 'exponent'

/** `digits × 10^exponent`. The power is never expanded, so `1e2000000000` costs no more than `1`. */
interface Amount {
  readonly negative: boolean
  /** No zero at either end, and empty for zero itself. */
  readonly digits: string
  readonly exponent: number
}

interface Quantity {
  readonly amount: Amount
  readonly notation: Notation
  /** The server keeps some spellings as they came, such as `1E6` and `+5`. */
  readonly keepsSpelling: boolean
  /** The power of ten that the server counts in, if it reads the number into 64 bits. */
  readonly scale?: number
}

const NANO = -9
const MILLI = -3
const decimalSuffixes = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E']
const binarySuffixes = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei']
const largestBinary: Amount = { negative: false, digits: '9223372036854775807', exponent: 0 }
const syntax = /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+)|([A-Za-z]*))$/

/** A quantity as the API server returns it (`0.5` is `500m`), or undefined if it is not one. */
export function canonicalQuantity(text: string): string | undefined {
  const quantity = readQuantity(text)
  return quantity && (quantity.keepsSpelling ? text : stored(quantity.amount, quantity.notation))
}

/** As `canonicalQuantity`, rounded away from zero to thousandths, as in `requests` and `limits`. */
export function roundQuantityUpToMilli(text: string): string | undefined {
  const quantity = readQuantity(text)
  if (!quantity) return undefined
  const rounded = roundUp(quantity.amount, MILLI)
  return quantity.keepsSpelling && rounded === quantity.amount ? text : stored(rounded, quantity.notation)
}

/** -1, 0 or 1 as `left` is less than, equal to or more than `right`; undefined if either is no quantity. */
export function compareQuantities(left: string, right: string): number | undefined {
  const first = readQuantity(left)?.amount
  const second = readQuantity(right)?.amount
  if (!first || !second) return undefined
  if (signOf(first) !== signOf(second)) return Math.sign(signOf(first) - signOf(second))
  return first.negative ? compareSizes(second, first) : compareSizes(first, second)
}

const signOf = ({ negative, digits }: Amount): number => (digits === '' ? 0 : negative ? -1 : 1)

function compareSizes(left: Amount, right: Amount): number {
  const order = left.digits.length + left.exponent - (right.digits.length + right.exponent)
  return Math.sign(order) || (left.digits < right.digits ? -1 : left.digits > right.digits ? 1 : 0)
}

export function readQuantity(text: string): Quantity | undefined {
  const match = text === '' ? null : syntax.exec(text)
  if (!match) return undefined
  const [, sign, padded = '', fraction = '', power, suffix = ''] = match
  const whole = padded.replace(/^0+/, '') || '0'
  const steps = binarySuffixes.indexOf(suffix)
  const exponent = steps > 0 ? 0 : power === undefined ? suffixExponent(suffix) : writtenExponent(power)
  if (exponent === undefined) return undefined
  const digits = whole + fraction
  const scale = exponent - fraction.length
  // The server reads short numbers into 64 bits. Only there does it keep a spelling, or take no digits for 0.
  const isShort =
    steps > 0 ? fraction === '' && whole.length + 3 * steps <= 14 : digits.length <= 18 && scale >= NANO
  if (!isShort && padded === '' && fraction === '') return undefined
  if (steps > 0) {
    const amount = binaryAmount(sign === '-', BigInt(digits) << BigInt(10 * steps), scale)
    return {
      amount,
      notation: 'binary',
      keepsSpelling: isShort && Number(whole) % 8 !== 0,
      scale: isShort ? 0 : undefined,
    }
  }
  return {
    amount: roundUp(amountOf(sign === '-', digits, scale), NANO),
    notation: power === undefined ? 'decimal' : 'exponent',
    keepsSpelling: isShort && scale % 3 === 0 && whole !== '0' && !digits.endsWith('000'),
    scale: isShort ? scale : undefined,
  }
}

function suffixExponent(suffix: string): number | undefined {
  const index = decimalSuffixes.indexOf(suffix)
  return index < 0 ? undefined : NANO + 3 * index
}

/** The server accepts 64 bits and keeps the lower 32. */
function writtenExponent(text: string): number | undefined {
  const power = BigInt(text)
  return BigInt.asIntN(64, power) === power ? Number(BigInt.asIntN(32, power)) : undefined
}

function binaryAmount(negative: boolean, size: bigint, exponent: number): Amount {
  const amount = roundUp(amountOf(negative, String(size), exponent), NANO)
  return compareSizes(amount, largestBinary) > 0 ? { ...largestBinary, negative } : amount
}

function amountOf(negative: boolean, digits: string, exponent: number): Amount {
  const start = digits.search(/[1-9]/)
  if (start < 0) return { negative: false, digits: '', exponent: 0 }
  let end = digits.length
  while (digits[end - 1] === '0') end--
  return { negative, digits: digits.slice(start, end), exponent: exponent + digits.length - end }
}

/** Returns the same object when nothing is lost. */
function roundUp(amount: Amount, exponent: number): Amount {
  if (amount.exponent >= exponent) return amount
  const kept = amount.digits.slice(0, Math.max(0, amount.digits.length - (exponent - amount.exponent)))
  return amountOf(amount.negative, String(BigInt(kept) + 1n), exponent)
}

function stored(amount: Amount, notation: Notation): string {
  if (amount.digits === '') return '0'
  const sign = amount.negative ? '-' : ''
  if (notation === 'binary' && amount.exponent >= 0) {
    let size = BigInt(amount.digits) * 10n ** BigInt(amount.exponent)
    let steps = 0
    for (; size % 1024n === 0n; size /= 1024n) steps++
    // Without a suffix, the text is read back from storage as a decimal.
    if (steps > 0) return `${sign}${size}${binarySuffixes[steps]}`
  }
  const exponent = 3 * Math.floor(amount.exponent / 3)
  const number = sign + amount.digits + '0'.repeat(amount.exponent - exponent)
  if (notation === 'exponent') return exponent === 0 ? number : `${number}e${exponent}`
  // Past `E` there is no suffix, and the server writes the number without one.
  return number + (decimalSuffixes[(exponent - NANO) / 3] ?? '')
}
