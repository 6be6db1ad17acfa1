interface Column {
  readonly min: number
  readonly max: number
  readonly names?: readonly string[]
}

const COLUMNS: readonly Column[] = [
  { min: 0, max: 59 },
  { min: 0, max: 23 },
  { min: 1, max: 31 },
  { min: 1, max: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { min: 0, max: 6, names: 'sun mon tue wed thu fri sat'.split(' ') },
]
const DESCRIPTORS = new Map([
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
  ['@monthly', '0 0 1 * *'],
  ['@weekly', '0 0 * * 0'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@hourly', '0 * * * *'],
])
const UNIT_SECONDS: Readonly<Record<string, number>> = { h: 3600, m: 60, s: 1, ms: 1e-3, ns: 1e-9 }
const INTERVAL = /^@every [-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$/

function numberOf(text: string, { min, names = [] }: Column): number {
  if (/^\+?\d+$/.test(text)) return Number(text)
  const index = names.indexOf(text.toLowerCase())
  return index < 0 ? NaN : min + index
}

export interface CronColumn {
  readonly values: ReadonlySet<number>
  /** It is written as a star, which differs from a full range where days meet weekdays. */
  readonly isAny: boolean
}

/** The columns are minutes, hours, days, months and weekdays. */
type Schedule = { readonly columns: readonly CronColumn[] } | { readonly everyMs: number }

function parseRange(term: string, column: Column): CronColumn | string {
  const [range = '', step = '1', ...moreSteps] = term.split('/')
  const [from = '', to = term.includes('/') ? String(column.max) : from, ...moreEnds] = range.split('-')
  if (moreSteps.length > 0) return `too many slashes: ${term}`
  if (!/^\+?0*[1-9]\d*$/.test(step)) return `step of range should be a positive number: ${term}`
  const isStar = from === '*' || from === '?'
  if (!isStar && moreEnds.length > 0) return `too many hyphens: ${term}`
  const [first, last] = isStar ? [column.min, column.max] : [numberOf(from, column), numberOf(to, column)]
  if (Number.isNaN(first + last)) return `failed to parse int from ${term}`
  if (first < column.min) return `beginning of range (${first}) below minimum (${column.min}): ${term}`
  if (last > column.max) return `end of range (${last}) above maximum (${column.max}): ${term}`
  if (first > last) return `beginning of range (${first}) beyond end of range (${last}): ${term}`
  const values = new Set<number>()
  for (let value = first; value <= last; value += Number(step)) values.add(value)
  return { values, isAny: isStar && Number(step) === 1 }
}

/** Whole seconds, and at least one. */
function intervalMsOf(schedule: string): number {
  let seconds = 0
  for (const [, count, unit = ''] of schedule.matchAll(/([\d.]+)([^\d.]+)/g))
    seconds += Number(count) * (UNIT_SECONDS[unit] ?? 1e-6)
  return 1000 * (schedule.includes('-') ? 1 : Math.max(1, Math.floor(seconds)))
}

/** Reads a schedule that names no time zone. A string says what is wrong with it. */
export function parseSchedule(schedule: string): Schedule | string {
  if (INTERVAL.test(schedule)) return { everyMs: intervalMsOf(schedule) }
  if (schedule.startsWith('@') && !DESCRIPTORS.has(schedule)) return `unrecognized descriptor: ${schedule}`
  const fields = (DESCRIPTORS.get(schedule) ?? schedule).match(/\S+/g) ?? []
  if (fields.length !== COLUMNS.length)
    return `expected exactly 5 fields, found ${fields.length}: [${fields.join(' ')}]`
  const columns: CronColumn[] = []
  for (const [index, column] of COLUMNS.entries()) {
    const ranges: CronColumn[] = []
    for (const term of fields[index]?.match(/[^,]+/g) ?? []) {
      const range = parseRange(term, column)
      if (typeof range === 'string') return range
      ranges.push(range)
    }
    const values = new Set(ranges.flatMap((range) => [...range.values]))
    columns.push({ values, isAny: ranges.some(({ isAny }) => isAny) })
  }
  return { columns }
}

/** The runtime's list of zones stands in for the server's. Unlike that one, it ignores case. */
export function isTimeZone(name: string): boolean {
  if (!/^[A-Z][\w+-]*(\/[A-Z][\w+-]*)*$/.test(name)) return false
  try {
    return Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone !== ''
  } catch {
    return false
  }
}
