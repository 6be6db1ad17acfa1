import { compareText } from '../../../../core/objects/json/fields.js'
import { type Library, READS_FIRST } from '../model/overload.js'
import { DURATION, TIMESTAMP } from '../model/types.js'
import {
  Duration,
  List,
  Mapping,
  Opaque,
  Timestamp,
  Unevaluable,
  type Value,
  bytesOf,
  fail,
  numberIn,
  typeNameOf,
} from '../model/values.js'
import { doubleText, textOf } from './conversions.js'
import { quoted } from './strings.js'
import { durationText, timestampText } from './time.js'

/** The types that each verb of `'%d'.format([1])` takes. */
const ACCEPTED: Readonly<Record<string, readonly string[]>> = {
  s: [
    'string',
    'bool',
    'bytes',
    'int',
    'uint',
    'double',
    'list',
    'map',
    'type',
    'null_type',
    DURATION,
    TIMESTAMP,
  ],
  d: ['int', 'uint'],
  f: ['double', 'string'],
  e: ['double', 'string'],
  b: ['int', 'uint', 'bool'],
  o: ['int', 'uint'],
  x: ['int', 'uint', 'string', 'bytes'],
  X: ['int', 'uint', 'string', 'bytes'],
}
const CLAUSE = /%(?:%|(?:\.(\d+))?([^]?))/g
const MAX_PRECISION = 100

/** Why a template does not fit arguments of these types, if it does not. */
export function templateObjection(template: string, types: readonly string[]): string | undefined {
  const verbs = [...template.matchAll(CLAUSE)].flatMap(([, , verb]) => verb ?? [])
  for (const [index, verb] of verbs.entries()) {
    const [accepted, type] = [ACCEPTED[verb], types[index]]
    if (!type) return `index ${index} out of range`
    if (!verb) return 'unexpected end of string'
    if (!accepted) return `could not parse formatting clause: unrecognized formatting clause "${verb}"`
    if (type !== 'dyn' && !accepted.includes(type))
      return `error during formatting: the clause %${verb} cannot be used on ${type}`
  }
  return undefined
}

export const clauseCount = (template: string): number =>
  [...template.matchAll(CLAUSE)].filter(([clause]) => clause !== '%%').length

/** Inside a list or a map, values look like CEL. */
function partText(value: Value): string {
  if (typeof value === 'string') return quoted(value)
  if (typeof value === 'number') return Number.isFinite(value) ? value.toFixed(6) : `"${doubleText(value)}"`
  if (value instanceof Uint8Array) return `b${quoted(textOf(value))}`
  if (value instanceof Duration) return `duration("${durationText(value)}")`
  return value instanceof Timestamp ? `timestamp("${timestampText(value)}")` : plainText(value)
}

function plainText(value: Value): string {
  if (!ACCEPTED.s?.includes(typeNameOf(value)))
    fail(`error during formatting: no formatting function for ${typeNameOf(value)}`)
  if (typeof value === 'number') return doubleText(value)
  if (value instanceof Uint8Array) return textOf(value)
  if (value instanceof Duration) return durationText(value)
  if (value instanceof Timestamp) return timestampText(value)
  if (value instanceof List) return `[${value.items().map(partText).join(', ')}]`
  if (!(value instanceof Mapping)) return String(value instanceof Opaque ? value.content : value)
  const entries = value.keys().map((key) => [partText(key), partText(value.get(key) ?? null)] as const)
  return `{${entries
    .sort(([a], [b]) => compareText(a, b))
    .map((entry) => entry.join(':'))
    .join(', ')}}`
}

function fixedText(value: Value, digits: number): string {
  if (typeof value !== 'number' || !Number.isFinite(value) || digits > MAX_PRECISION)
    throw new Unevaluable(`%f is only modelled for finite numbers and up to ${MAX_PRECISION} digits`)
  // The server rounds an exact half to the even digit, and JavaScript rounds it up.
  const isHalf = Math.abs(value * 2 ** (digits + 1)) % 2 === 1
  const [up, cut] = [
    value.toFixed(digits),
    value.toFixed(Math.min(digits + 1, MAX_PRECISION)).replace(/\.?\d$/, ''),
  ]
  const text = isHalf && Number(cut.at(-1)) % 2 === 0 ? cut : up
  return text.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','))
}

function clauseText(verb: string, value: Value, precision = '6'): string {
  if (verb === 's') return plainText(value)
  if (verb === 'f') return fixedText(value, Number(precision))
  if (verb === 'e') throw new Unevaluable('%e is not modelled')
  const bytes = typeof value === 'string' ? bytesOf(value) : value
  const text =
    bytes instanceof Uint8Array
      ? Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')
      : (numberIn(value) ?? Number(value)).toString({ b: 2, o: 8, d: 10 }[verb] ?? 16)
  return verb === 'X' ? text.toUpperCase() : text
}

function format(template: string, list: List): string {
  const objection = templateObjection(template, list.items().map(typeNameOf))
  if (objection) fail(objection)
  let index = 0
  return template.replace(CLAUSE, (_, precision?: string, verb?: string) =>
    verb ? clauseText(verb, list.at(index++), precision) : '%',
  )
}

export const interpolation = (): Library => ({ 'string.format(list<dyn>): string': [format, READS_FIRST] })
