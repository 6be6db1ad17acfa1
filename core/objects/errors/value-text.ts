import { stringifyJson } from '../json/json-text.js'
import { truncateUtf8 } from '../text/utf8.js'

const MAX_BYTES = 1000
const NO_TEXT = 'a value with no text'

function textOf(value: unknown): string {
  if (typeof value === 'bigint') return `${value}n`
  if (typeof value !== 'object' || value === null) return String(value)
  const hasWords = !Array.isArray(value) && value.toString && value.toString !== Object.prototype.toString
  if (hasWords) return String(value)
  try {
    const json = stringifyJson(value)
    return json === '{}' ? NO_TEXT : truncateUtf8(json, MAX_BYTES, '...')
  } catch {
    return truncateUtf8(`an object with the keys ${Object.keys(value).join(', ')}`, MAX_BYTES, '...')
  }
}

/** Whatever a user's code threw or passed, for a message. A plain object shows its content. It never throws. */
export function valueText(value: unknown): string {
  try {
    return textOf(value)
  } catch {
    return NO_TEXT
  }
}

/** For a name or a selector, which is no secret. It may be absent, and a number is sent as its digits. */
export function requireText(caller: string, argument: string, value: unknown): void {
  if (value != null && typeof value !== 'string' && typeof value !== 'number')
    throw new TypeError(`${caller}: ${argument} must be a string, not ${valueText(value)}`)
}
