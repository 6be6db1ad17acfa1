import { setOwn } from './fields.js'
import { integerIn, jsonInteger } from './large-integer.js'

// The engine does the work. Only a text with a long row of digits gets a second, slower pass.

/** 2^53 has 16 digits. Spelled out, the pattern lets the engine skip ahead, which `\d{16}` does not. */
const LONG_DIGITS = new RegExp('\\d'.repeat(16))
/** Leaves out the digits of a hash, a name or a fraction. 2^63 has 19. */
const LONG_NUMBER = /(?<![^:[,\s])-?\d{16,19}(?![^,\]}\s])/g
/** The structured clone of a large integer is printed as a string. */
const LONG_STRING = /"-?\d{16,19}"/

const hasUnsafeNumber = (text: string): boolean =>
  text.match(LONG_NUMBER)?.some((digits) => !Number.isSafeInteger(Number(digits))) ?? false

/** The position of the quote that ends the JSON string which opens here. */
export function endOfString(text: string, opening: number): number {
  let index = opening + 1
  while (index < text.length && text[index] !== '"') index += text[index] === '\\' ? 2 : 1
  return index
}

/** Valid JSON with quotes around each long integer. */
function quoteLongIntegers(text: string): string {
  const token = /"|(?<![\d.eE+-])-?\d{16,19}(?![\d.eE])/g
  let [quoted, copied] = ['', 0]
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (match[0] === '"') token.lastIndex = endOfString(text, match.index) + 1
    else {
      quoted += `${text.slice(copied, match.index)}"${match[0]}"`
      copied = token.lastIndex
    }
  }
  return quoted + text.slice(copied)
}

type Container = Record<string, unknown>

/** Where one reading has a number and the other has text, that text is the number's digits. */
function restoreDigits(rounded: unknown, quoted: unknown): unknown {
  const root = { value: rounded }
  const pending: [Container, Container][] = [[root, { value: quoted }]]
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [target, source] = pair
    for (const key of Object.keys(target)) {
      const [value, other] = [target[key], source[key]]
      if (typeof value === 'number' && typeof other === 'string')
        setOwn<unknown>(target, key, jsonInteger(BigInt(other)))
      else if (typeof value === 'object' && value !== null)
        pending.push([value as Container, other as Container])
    }
  }
  return root.value
}

/** `JSON.parse`, but an integer of up to 64 bits keeps every digit. */
export function parseJson(text: string): unknown {
  const value: unknown = JSON.parse(text)
  if (!LONG_DIGITS.test(text) || !hasUnsafeNumber(text)) return value
  const quoted = quoteLongIntegers(text)
  return quoted.length === text.length ? value : restoreDigits(value, JSON.parse(quoted))
}

/** Prints each integer as a marked string, and then takes the mark and the quotes away. */
function stringifyWithDigits(root: unknown, indent: number | undefined, mark: string): string {
  let unmatched = 0
  function marked(this: Container, key: string, value: unknown): unknown {
    const integer = integerIn(this[key]) ?? integerIn(value)
    if (integer === undefined) return value
    unmatched++
    return `${mark}${integer}`
  }
  const json = JSON.stringify(root, marked, indent).replace(
    new RegExp(`"${mark}(-?\\d+)"`, 'g'),
    (_, digits) => {
      unmatched--
      return digits as string
    },
  )
  // Otherwise the value holds a string that looks marked.
  return unmatched === 0 ? json : stringifyWithDigits(root, indent, mark + mark)
}

/** `JSON.stringify`, but a large integer or a BigInt is printed with every digit. */
export function stringifyJson(value: unknown, indent?: number): string {
  try {
    const json = JSON.stringify(value, undefined, indent)
    if (!LONG_DIGITS.test(json) || !(hasUnsafeNumber(json) || LONG_STRING.test(json))) return json
  } catch {
    // The engine refuses a BigInt. Any other cause is thrown again below.
  }
  return stringifyWithDigits(value, indent, '#')
}

/** A fresh copy by way of JSON. */
export const copyJson = <A>(value: A): A => parseJson(stringifyJson(value)) as A

/** The value with each large integer replaced by the nearest double. */
export const withRoundedIntegers = (value: unknown): unknown =>
  typeof value === 'object' ? JSON.parse(stringifyJson(value)) : value
