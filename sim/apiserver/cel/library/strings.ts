import { type Pattern, compilePattern } from '../../validation/pattern.js'
import { type Extent, type Library, READS_FIRST, type Scaling, reading } from '../model/overload.js'
import { BuiltList, type List, Unevaluable, fail, typeNameOf } from '../model/values.js'

const MAX_JOINED_LENGTH = 2 ** 25

const NO_LONGER: Scaling = { ...READS_FIRST, size: ({ size }) => size }
const READS_SECOND: Scaling = { cost: (_, { size }) => reading(size) }
const MATCHES: Scaling = { cost: (text, pattern) => reading(text.size + 1) * Math.ceil(pattern.size / 4) }
const FINDS: Scaling = { ...MATCHES, size: ({ size }) => size }

const REPLACES: Scaling = {
  cost: ({ size }) => reading(2 * size),
  size(text, old, replacement) {
    if (old.least === 0) return text.size + (text.size + 1) * replacement.size
    return replacement.size <= old.least ? text.size : Math.ceil(text.size / old.least) * replacement.size
  },
}

const SPLITS: Scaling = {
  cost: REPLACES.cost,
  size: (text, _, { literal }) =>
    typeof literal === 'bigint' ? Number(BigInt.asUintN(64, literal)) : text.size,
}

const joinedSize = ({ size, itemSize = 0 }: Extent, separator: Extent): number =>
  size * itemSize + Math.max(0, size - 1) * separator.size

const JOINS: Scaling = { cost: (list, separator) => reading(joinedSize(list, separator)), size: joinedSize }

function joined(parts: readonly string[], separator: string): string {
  const length = parts.reduce((sum, part) => sum + part.length + separator.length, 0)
  if (length > MAX_JOINED_LENGTH)
    throw new Unevaluable(`it builds a text of over ${MAX_JOINED_LENGTH} characters`)
  return parts.join(separator)
}

const join = (list: List, separator = ''): string =>
  joined(
    list
      .items()
      .map((item) => (typeof item === 'string' ? item : fail(`join: invalid input: ${typeNameOf(item)}`))),
    separator,
  )

/** At most `limit` parts, of which the last holds the rest. A negative limit is none. */
function limited(parts: readonly string[], separator: string, limit: bigint): readonly string[] {
  if (limit === 0n) return []
  const last = Number(limit) - 1
  return limit < 0n || limit >= parts.length
    ? parts
    : [...parts.slice(0, last), parts.slice(last).join(separator)]
}

const split = (text: string, separator: string, limit = -1n): List =>
  new BuiltList(limited(separator === '' ? [...text] : text.split(separator), separator, limit))

function replace(text: string, old: string, replacement: string, count = -1n): string {
  const parts = old === '' ? ['', ...text, ''] : text.split(old)
  return joined(limited(parts, old, count < 0n ? count : count + 1n), replacement)
}

/** Indexes count code points, and the end of the text is one. */
const checkedIndex = (points: readonly string[], index: bigint): number =>
  index < 0n || index > points.length ? fail(`index out of range: ${index}`) : Number(index)

function substring(text: string, start: bigint, end?: bigint): string {
  const points = [...text]
  if (end !== undefined && start > end) fail(`invalid substring range. start: ${start}, end: ${end}`)
  return points
    .slice(checkedIndex(points, start), checkedIndex(points, end ?? BigInt(points.length)))
    .join('')
}

const searching =
  (method: 'indexOf' | 'lastIndexOf') =>
  (text: string, part: string, from?: bigint): bigint => {
    if (from !== undefined && part === '') return from
    if (from !== undefined && from < 0n) fail(`index out of range: ${from}`)
    const points = [...text]
    if (from !== undefined && from >= points.length) return -1n
    const found = text[method](
      part,
      from === undefined ? undefined : points.slice(0, Number(from)).join('').length,
    )
    return BigInt(found < 0 ? -1 : [...text.slice(0, found)].length)
  }

/** Go's white space, which is not quite JavaScript's. */
function trim(text: string): string {
  const isSpace = (index: number): boolean => /\p{White_Space}/u.test(text.charAt(index))
  let [start, end] = [0, text.length]
  while (isSpace(start)) start++
  while (end > start && isSpace(end - 1)) end--
  return text.slice(start, end)
}

const [QUOTED, QUOTED_AS] = ['\x07\b\f\n\r\t\v\\"', 'abfnrtv\\"']

export const quoted = (text: string): string =>
  `"${[...text].map((char) => (QUOTED.includes(char) ? `\\${QUOTED_AS[QUOTED.indexOf(char)]}` : char)).join('')}"`

function regex(source: string, prefix = ''): Pattern {
  const pattern = compilePattern(source)
  return typeof pattern === 'string' ? fail(prefix + pattern) : pattern
}

const matches = (text: string, pattern: string): boolean => regex(pattern).test(text)

const findAll = (text: string, pattern: string, limit = -1n): readonly string[] =>
  regex(pattern, 'Illegal regex: ').find(text, limit < 0n ? Infinity : Number(limit))

export const strings = (): Library => ({
  'string.contains(string): bool': [
    (text: string, part: string) => text.includes(part),
    { cost: (text, part) => reading(text.size) * reading(part.size) },
  ],
  'string.startsWith(string): bool': [(text: string, part: string) => text.startsWith(part), READS_SECOND],
  'string.endsWith(string): bool': [(text: string, part: string) => text.endsWith(part), READS_SECOND],
  'string.matches(string): bool': [matches, MATCHES],
  'matches(string, string): bool': matches,
  'string.find(string): string': [
    (text: string, pattern: string) => findAll(text, pattern, 1n)[0] ?? '',
    FINDS,
  ],
  'string.findAll(string): list<string>': [
    (text: string, pattern: string) => new BuiltList(findAll(text, pattern)),
    FINDS,
  ],
  'string.findAll(string, int): list<string>': [
    (text: string, pattern: string, limit: bigint) => new BuiltList(findAll(text, pattern, limit)),
    FINDS,
  ],
  'string.charAt(int): string': (text: string, index: bigint) =>
    [...text][checkedIndex([...text], index)] ?? '',
  'string.indexOf(string): int': [searching('indexOf'), READS_FIRST],
  'string.indexOf(string, int): int': [searching('indexOf'), READS_FIRST],
  'string.lastIndexOf(string): int': [searching('lastIndexOf'), READS_FIRST],
  'string.lastIndexOf(string, int): int': [searching('lastIndexOf'), READS_FIRST],
  'string.lowerAscii(): string': [
    (text: string) => text.replace(/[A-Z]+/g, (run) => run.toLowerCase()),
    NO_LONGER,
  ],
  'string.upperAscii(): string': [
    (text: string) => text.replace(/[a-z]+/g, (run) => run.toUpperCase()),
    NO_LONGER,
  ],
  'string.replace(string, string): string': [replace, REPLACES],
  'string.replace(string, string, int): string': [replace, REPLACES],
  'string.split(string): list<string>': [split, SPLITS],
  'string.split(string, int): list<string>': [split, SPLITS],
  'string.substring(int): string': [substring, NO_LONGER],
  'string.substring(int, int): string': [substring, NO_LONGER],
  'string.trim(): string': [trim, NO_LONGER],
  'list<string>.join(): string': [join, JOINS],
  'list<string>.join(string): string': [join, JOINS],
  'strings::quote(string): string': [quoted, { ...READS_FIRST, size: ({ size }) => 2 * size + 2 }],
})
