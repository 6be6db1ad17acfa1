import { type CronColumn, parseSchedule } from '../../../apiserver/kinds/workloads/jobs/cron-schedule.js'

const MINUTE_MS = 60_000
const DAY_MINUTES = 24 * 60
/** Kubernetes looks no further for a schedule such as February 30. */
const HORIZON_MS = 5 * 366 * DAY_MINUTES * MINUTE_MS

/** How far a zone's clocks are ahead of UTC at a time. */
type Zone = (atMs: number) => number

const zones = new Map<string, Zone>([['UTC', () => 0]])

function zoneNamed(timeZone: string): Zone {
  const known = zones.get(timeZone)
  if (known) return known
  const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' })
  const zone: Zone = (atMs) => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(atMs)) ?? []
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS
  }
  zones.set(timeZone, zone)
  return zone
}

/** In RFC 3339, as the zone's clocks show it. */
export function formatLocalTime(atMs: number, timeZone = 'UTC'): string {
  const offsetMs = zoneNamed(timeZone)(atMs)
  const offset = `${offsetMs < 0 ? '-' : '+'}${new Date(Math.abs(offsetMs)).toISOString().slice(11, 16)}`
  return new Date(atMs + offsetMs).toISOString().slice(0, 19) + (offsetMs === 0 ? 'Z' : offset)
}

/** How many minutes from this reading of a clock certainly do not match; 0 if it does. */
function minutesToSkip([minutes, hours, days, months, weekdays]: readonly CronColumn[], clock: Date): number {
  const has = (column: CronColumn | undefined, value: number): boolean => !!column?.values.has(value)
  const [isDay, isWeekday] = [has(days, clock.getUTCDate()), has(weekdays, clock.getUTCDay())]
  // When both are restricted, either will do.
  const isDate = days?.isAny || weekdays?.isAny ? isDay && isWeekday : isDay || isWeekday
  const restOfHour = 60 - clock.getUTCMinutes()
  // It stops short of midnight, since the clocks may be put forward on the way.
  if (!isDate || !has(months, clock.getUTCMonth() + 1))
    return restOfHour + 60 * Math.max(0, 21 - clock.getUTCHours())
  if (!has(hours, clock.getUTCHours())) return restOfHour
  return has(minutes, clock.getUTCMinutes()) ? 0 : 1
}

function firstAfter(columns: readonly CronColumn[], zone: Zone, afterMs: number): number {
  let atMs = (Math.floor(afterMs / MINUTE_MS) + 1) * MINUTE_MS
  while (atMs < afterMs + HORIZON_MS) {
    const skipped = minutesToSkip(columns, new Date(atMs + zone(atMs)))
    if (skipped === 0) return atMs
    atMs += skipped * MINUTE_MS
  }
  return Infinity
}

interface Times {
  /** The last time that has come, unless none has or it is overlooked. */
  readonly dueMs: number | undefined
  /** Infinity if there is none. */
  readonly nextMs: number
}

/** A valid schedule's times after `sinceMs`, on either side of now. */
export function timesOf(
  { schedule, timeZone = 'UTC' }: { readonly schedule: string; readonly timeZone?: string },
  sinceMs: number,
  nowMs: number,
): Times {
  const parsed = parseSchedule(schedule)
  if (typeof parsed === 'string') return { dueMs: undefined, nextMs: Infinity }
  const after = (ms: number): number =>
    'everyMs' in parsed
      ? ms - (ms % 1000) + parsed.everyMs
      : firstAfter(parsed.columns, zoneNamed(timeZone), ms)
  const firstMs = after(sinceMs)
  if (firstMs > nowMs) return { dueMs: undefined, nextMs: firstMs }
  // As the real controller does, it takes the first gap for every gap and looks back over one or two of them.
  const gapMs = after(firstMs) - firstMs
  const gaps = Math.floor((nowMs - firstMs) / gapMs)
  let [dueMs, nextMs]: [number | undefined, number] = [undefined, firstMs]
  if (gaps > 0) nextMs = after(firstMs + (gaps - 1) * gapMs)
  for (; nextMs <= nowMs; nextMs = after(nextMs)) dueMs = nextMs
  return { dueMs, nextMs }
}
