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
const DESCRIPTOR = /^@(yearly|annually|monthly|weekly|daily|midnight|hourly)$/
const INTERVAL = /^@every [-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$/

function numberOf(text: string, { min, names = [] }: Column): number {
  if (/^\+?\d+$/.test(text)) return Number(text)
  const index = names.indexOf(text.toLowerCase())
  return index < 0 ? NaN : min + index
}

function rangeObjection(term: string, column: Column): string | undefined {
  const [range = '', step = '1', ...moreSteps] = term.split('/')
  const [from = '', to = from, ...moreEnds] = range.split('-')
  if (moreSteps.length > 0) return `too many slashes: ${term}`
  if (!/^\+?0*[1-9]\d*$/.test(step)) return `step of range should be a positive number: ${term}`
  if (from === '*' || from === '?') return undefined
  if (moreEnds.length > 0) return `too many hyphens: ${term}`
  const [first, last] = [numberOf(from, column), numberOf(to, column)]
  if (Number.isNaN(first + last)) return `failed to parse int from ${term}`
  if (first < column.min) return `beginning of range (${first}) below minimum (${column.min}): ${term}`
  if (last > column.max) return `end of range (${last}) above maximum (${column.max}): ${term}`
  return first > last ? `beginning of range (${first}) beyond end of range (${last}): ${term}` : undefined
}

/** What is wrong with a schedule that names no time zone. */
export function scheduleObjection(schedule: string): string | undefined {
  if (schedule.startsWith('@')) {
    return DESCRIPTOR.test(schedule) || INTERVAL.test(schedule)
      ? undefined
      : `unrecognized descriptor: ${schedule}`
  }
  const fields = schedule.match(/\S+/g) ?? []
  if (fields.length !== COLUMNS.length)
    return `expected exactly 5 fields, found ${fields.length}: [${fields.join(' ')}]`
  return COLUMNS.flatMap((column, index) =>
    (fields[index]?.match(/[^,]+/g) ?? []).map((term) => rangeObjection(term, column)),
  ).find((objection) => objection !== undefined)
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
