import { type Library, READS_FIRST, forEachType } from '../model/overload.js'
import {
  Uint,
  Unevaluable,
  type Value,
  bytesOf,
  checkedInt,
  fail,
  typeNameOf,
  typeValue,
} from '../model/values.js'

const notConvertible = (type: string): never => fail(`type conversion error from 'string' to '${type}'`)

/** As Go writes it: the shortest digits, with an exponent of at least two from 1e6 on and below 1e-4. */
export function doubleText(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : value > 0 ? '+Inf' : '-Inf'
  const [digits, exponent = ''] = value.toExponential().split('e')
  if (Number(exponent) >= -4 && Number(exponent) < 6) return Object.is(value, -0) ? '-0' : String(value)
  return `${digits}e${exponent[0]}${exponent.slice(1).padStart(2, '0')}`
}

function parseDouble(written: string): number {
  const text = written.replace(/(?<=\d)_(?=\d)/g, '')
  if (/^[-+]?0x[\da-f._]+p[-+]?\d+$/i.test(text))
    throw new Unevaluable('hexadecimal doubles are not modelled')
  if (/^[-+]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity
  if (/^nan$/i.test(text)) return NaN
  const value = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : NaN
  return Number.isFinite(value) ? value : notConvertible('double')
}

function parseWhole(text: string, type: 'int' | 'uint'): bigint {
  const [syntax, fit] =
    type === 'int' ? [/^[-+]?0*\d{1,19}$/, BigInt.asIntN] : [/^0*\d{1,20}$/, BigInt.asUintN]
  return syntax.test(text) && fit(64, BigInt(text)) === BigInt(text) ? BigInt(text) : notConvertible(type)
}

export function textOf(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes)
  } catch {
    return fail('invalid UTF-8 in bytes, cannot convert to string')
  }
}

export const conversions = (): Library => ({
  ...forEachType('bool int uint double string bytes duration timestamp', (type) => ({
    [`${type}(${type}): ${type}`]: (value: Value) => value,
  })),
  'dyn(A): dyn': [(value: Value) => value, { size: ({ size }) => size }],
  'type(A): type<A>': (value: Value) => typeValue(typeNameOf(value)),
  'bool(string): bool': (text: string) =>
    /^(1|t|T|true|TRUE|True)$/.test(text) ||
    (!/^(0|f|F|false|FALSE|False)$/.test(text) && notConvertible('bool')),
  'int(uint): int': ({ content }: Uint) => checkedInt(content),
  'int(double): int': (value: number) =>
    Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : fail('integer overflow'),
  'int(string): int': (text: string) => parseWhole(text, 'int'),
  'uint(int): uint': (value: bigint) => new Uint(value),
  'uint(double): uint': (value: number) =>
    new Uint(value >= 0 && value < Infinity ? BigInt(Math.trunc(value)) : -1n),
  'uint(string): uint': (text: string) => new Uint(parseWhole(text, 'uint')),
  'double(int): double': Number,
  'double(uint): double': ({ content }: Uint) => Number(content),
  'double(string): double': parseDouble,
  'string(bool): string': String,
  'string(int): string': String,
  'string(uint): string': ({ content }: Uint) => String(content),
  'string(double): string': (value: number) => doubleText(value),
  'string(bytes): string': [textOf, { ...READS_FIRST, size: ({ size }) => size }],
  'bytes(string): bytes': [bytesOf, { ...READS_FIRST, size: ({ size }) => 4 * size }],
})
