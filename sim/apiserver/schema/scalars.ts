import { canonicalQuantity, roundQuantityUpToMilli } from '../../../core/objects/quantity.js'
import type { ScalarSchema } from './schema.js'
import { isLargeInteger, isNumeric, isInt64 } from '../../../core/objects/json/large-integer.js'

/** The stored form of a value that is not null, or undefined if the type cannot hold it. */
export function storedScalar(schema: ScalarSchema, value: unknown): unknown {
  switch (schema.format) {
    case 'string':
      return typeof value === 'string' ? value.toWellFormed() : undefined
    case 'boolean':
      return typeof value === 'boolean' ? value : undefined
    case 'int32':
      return storedInteger(value, 2 ** 31 - 1, -(2 ** 31))
    case 'int64':
      return isInt64(value) ? value || 0 : undefined // -0 becomes 0.
    case 'number':
      return isLargeInteger(value) || Number.isFinite(value) ? Number(value) : undefined
    case 'intOrString':
      return typeof value === 'string' ? value.toWellFormed() : storedInteger(value, 2 ** 31 - 1, -(2 ** 31))
    case 'quantity':
      return storedQuantity(value, schema.roundsToMilli ?? false)
    case 'bytes':
      return storedBytes(value)
    case 'time':
    case 'microTime':
      return typeof value === 'string' ? storedTime(value, schema.format === 'microTime') : undefined
  }
}

const storedInteger = (value: unknown, largest: number, smallest: number): number | undefined =>
  typeof value === 'number' && Number.isInteger(value) && value <= largest && value >= smallest
    ? value + 0 // -0 becomes 0.
    : undefined

/** Most quantities are a short number in a form that is already canonical. */
const plainQuantity = /^[1-9]\d{0,2}(?:m|[kMG]|[KMG]i)?$/

function storedQuantity(value: unknown, roundsToMilli: boolean): string | undefined {
  if (typeof value !== 'string' && !isNumeric(value)) return undefined
  const text = String(value)
  if (plainQuantity.test(text)) return text
  // The server trims the text while it is still escaped, so a tab or a newline stays and is refused.
  if (/[\t-\r\u2028\u2029\ufeff]/.test(text)) return undefined
  return roundsToMilli ? roundQuantityUpToMilli(text.trim()) : canonicalQuantity(text.trim())
}

const base64 = /^[A-Za-z0-9+/]*={0,2}$/

/** Go reads bytes from padded base64, which may be broken into lines, or from a list of numbers. */
function storedBytes(value: unknown): string | undefined {
  if (Array.isArray(value)) {
    const bytes = value.map((item) => storedInteger(item ?? 0, 255, 0))
    if (!bytes.every((byte) => byte !== undefined)) return undefined
    return btoa(bytes.map((byte) => String.fromCharCode(byte)).join(''))
  }
  if (typeof value !== 'string') return undefined
  const text = value.replace(/[\r\n]/g, '')
  if (text.length % 4 !== 0 || !base64.test(text)) return undefined
  // The last character before padding has spare bits, which come back as zeros.
  return text.endsWith('=') ? text.slice(0, -4) + btoa(atob(text.slice(-4))) : text
}

const timeSyntax = /^(\d{4})-(\d\d)-(\d\d)T(\d\d?):(\d\d):(\d\d)(?:[.,](\d+))?(?:Z|([+-])(\d\d):(\d\d))$/
/** Dates that exist in every month, already in UTC. Year 1 is left out, as it starts with Go's zero time. */
const plainTime = /^[12]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\dZ$/
const zeroTime = '0001-01-01T00:00:00'

/** In UTC, to the second or the microsecond. Go's zero time is written as null. */
function storedTime(text: string, micro: boolean): string | null | undefined {
  if (!micro && plainTime.test(text)) return text
  const match = timeSyntax.exec(text)
  if (!match) return undefined
  const [, year, month, day, hour = '', minute, second, fraction = '', sign, zoneHours = 0, zoneMinutes = 0] =
    match
  if ((micro && fraction.length !== 6) || Number(zoneHours) > 24 || Number(zoneMinutes) > 60) return undefined
  const local = `${year}-${month}-${day}T${hour.padStart(2, '0')}:${minute}:${second}`
  const localMs = Date.parse(`${local}Z`)
  // `Date` rolls 30 February over into March, where the server refuses it.
  if (Number.isNaN(localMs) || secondsOf(localMs) !== local) return undefined
  const offsetMs = (sign === '-' ? -60_000 : 60_000) * (Number(zoneHours) * 60 + Number(zoneMinutes))
  const utc = secondsOf(localMs - offsetMs)
  // An offset can push the year out of four digits, and such a time could not be read again.
  if (utc.length !== zeroTime.length) return undefined
  if (utc === zeroTime && !(micro && Number(fraction) > 0)) return null
  return micro ? `${utc}.${fraction}Z` : `${utc}Z`
}

const secondsOf = (epochMs: number): string => new Date(epochMs).toISOString().slice(0, -5)
