import { formatCheck } from '../../validation/formats.js'
import type { Library } from '../model/overload.js'
import { DURATION } from '../model/types.js'
import { Duration, Timestamp, Unevaluable, fail } from '../model/values.js'

const [MILLI, SECOND, MINUTE, HOUR] = [1_000_000n, 1_000_000_000n, 60_000_000_000n, 3_600_000_000_000n]
const DAY_MS = 86_400_000
/** The years 1 to 9999. */
const [FIRST_SECOND, LAST_SECOND] = [-62_135_596_800n, 253_402_300_799n]

export const NANOS: Readonly<Record<string, bigint>> = {
  ns: 1n,
  us: 1000n,
  µs: 1000n,
  μs: 1000n,
  ms: MILLI,
  s: SECOND,
  m: MINUTE,
  h: HOUR,
}

/** Go's `1h30m`. */
export function parseDuration(text: string): Duration | undefined {
  if (!/^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$/.test(text)) return undefined
  let nanos = 0n
  for (const [, whole = '', fraction = '', unit = ''] of text.matchAll(/(\d*)\.?(\d*)([a-zµμ]+)/g))
    nanos += (BigInt(whole + fraction) * (NANOS[unit] ?? 0n)) / 10n ** BigInt(fraction.length)
  if (text.startsWith('-')) nanos = -nanos
  return BigInt.asIntN(64, nanos) === nanos ? new Duration(nanos) : undefined
}

const RFC_3339 =
  /^(\d{4}-\d\d-\d\d)T([01]?\d|2[0-3])(:[0-5]\d:[0-5]\d)(?:[.,](\d+))?(?:Z|([-+])([01]\d|2[0-4]):([0-5]\d|60))$/

export function parseTimestamp(text: string): Timestamp | undefined {
  const [, date = '', hour = '', rest, fraction = '', sign, hours = 0, minutes = 0] =
    RFC_3339.exec(text) ?? []
  if (!formatCheck('date')?.(date)) return undefined
  const offsetMinutes = (sign === '-' ? -1 : 1) * (60 * Number(hours) + Number(minutes))
  const epochMs = Date.parse(`${date}T${hour.padStart(2, '0')}${rest}Z`) - 60_000 * offsetMinutes
  return new Timestamp(BigInt(epochMs) * MILLI + BigInt(fraction.padEnd(9, '0').slice(0, 9)), offsetMinutes)
}

const floorDivide = (value: bigint, unit: bigint): bigint => (value < 0n ? value - unit + 1n : value) / unit

function inRange(time: Timestamp): Timestamp {
  const seconds = floorDivide(time.content, SECOND)
  return seconds < FIRST_SECOND || seconds > LAST_SECOND ? fail('timestamp overflow') : time
}

const later = (time: Timestamp, nanos: bigint): Timestamp =>
  inRange(new Timestamp(time.content + nanos, time.offsetMinutes))

/** A date whose UTC fields show the clock at an offset. */
const clockAt = (time: Timestamp, offsetMinutes: number): Date =>
  new Date(Number(floorDivide(time.content, MILLI)) + Math.round(60_000 * offsetMinutes))

export function timestampText(time: Timestamp): string {
  const { content, offsetMinutes } = time
  const fraction = `.${String(content - SECOND * floorDivide(content, SECOND)).padStart(9, '0')}`.replace(
    /\.?0+$/,
    '',
  )
  const parts = [Math.floor(Math.abs(offsetMinutes) / 60), Math.abs(offsetMinutes) % 60]
  const offset = `${offsetMinutes < 0 ? '-' : '+'}${parts.map((part) => String(part).padStart(2, '0')).join(':')}`
  return `${clockAt(time, offsetMinutes).toISOString().slice(0, 19)}${fraction}${offsetMinutes ? offset : 'Z'}`
}

export function durationText({ content }: Duration): string {
  const seconds = Number(content / SECOND) + Number(content % SECOND) / 1e9
  return `${/e/.test(String(seconds)) ? seconds.toFixed(9).replace(/0+$/, '') : seconds}s`
}

function namedOffset(time: Timestamp, timeZone: string): string {
  try {
    const text = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }).format(
      clockAt(time, 0),
    )
    return text.split('GMT')[1] || '0:0'
  } catch {
    return fail(`unknown time zone ${timeZone}`)
  }
}

function offsetMinutesIn(time: Timestamp, zone: string): number {
  if (zone === '' || zone === 'UTC') return 0
  if (zone === 'Local') throw new Unevaluable("the server's local time zone is not known")
  const offset = zone.includes(':') ? zone : namedOffset(time, zone)
  const [, sign, hours, minutes, seconds = 0] =
    /^([-+]?)(\d+):(\d+)(?::(\d+))?$/.exec(offset) ?? fail(`unknown time zone ${zone}`)
  return (sign === '-' ? -1 : 1) * (60 * Number(hours) + Number(minutes) + Number(seconds) / 60)
}

const CLOCK_FIELDS: Readonly<Record<string, (clock: Date) => number>> = {
  getFullYear: (clock) => clock.getUTCFullYear(),
  getMonth: (clock) => clock.getUTCMonth(),
  getDayOfYear: (clock) => (clock.getTime() - new Date(clock).setUTCMonth(0, 1)) / DAY_MS,
  getDayOfMonth: (clock) => clock.getUTCDate() - 1,
  getDate: (clock) => clock.getUTCDate(),
  getDayOfWeek: (clock) => clock.getUTCDay(),
  getHours: (clock) => clock.getUTCHours(),
  getMinutes: (clock) => clock.getUTCMinutes(),
  getSeconds: (clock) => clock.getUTCSeconds(),
  getMilliseconds: (clock) => clock.getUTCMilliseconds(),
}

const clockFields = (): Library =>
  Object.fromEntries(
    Object.entries(CLOCK_FIELDS).flatMap(([name, read]) => {
      const run = (time: Timestamp, zone = ''): bigint =>
        BigInt(read(clockAt(time, offsetMinutesIn(time, zone))))
      return ['', 'string'].map((zone) => [`timestamp.${name}(${zone}): int`, run])
    }),
  )

const notConvertible = (type: string): never =>
  fail(`type conversion error from 'string' to 'google.protobuf.${type}'`)

export const time = (): Library => ({
  'duration(string): duration': (text: string) => parseDuration(text) ?? notConvertible('Duration'),
  'duration(int): duration': () => fail(`type conversion error from 'int' to '${DURATION}'`),
  'timestamp(string): timestamp': (text: string) =>
    inRange(parseTimestamp(text) ?? notConvertible('Timestamp')),
  'timestamp(int): timestamp': (seconds: bigint) => inRange(new Timestamp(seconds * SECOND)),
  'int(duration): int': ({ content }: Duration) => content,
  'int(timestamp): int': ({ content }: Timestamp) => floorDivide(content, SECOND),
  'string(duration): string': durationText,
  'string(timestamp): string': timestampText,
  '_+_(duration, duration): duration': (a: Duration, b: Duration) => new Duration(a.content + b.content),
  '_+_(duration, timestamp): timestamp': (a: Duration, b: Timestamp) => later(b, a.content),
  '_+_(timestamp, duration): timestamp': (a: Timestamp, b: Duration) => later(a, b.content),
  '_-_(duration, duration): duration': (a: Duration, b: Duration) => new Duration(a.content - b.content),
  '_-_(timestamp, duration): timestamp': (a: Timestamp, b: Duration) => later(a, -b.content),
  '_-_(timestamp, timestamp): duration': (a: Timestamp, b: Timestamp) => new Duration(a.content - b.content),
  'duration.getHours(): int': ({ content }: Duration) => content / HOUR,
  'duration.getMinutes(): int': ({ content }: Duration) => content / MINUTE,
  'duration.getSeconds(): int': ({ content }: Duration) => content / SECOND,
  'duration.getMilliseconds(): int': ({ content }: Duration) => content / MILLI,
  ...clockFields(),
})
