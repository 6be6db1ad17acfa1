import { sha256 } from '../text/sha256.js'
import { ByteWriter } from './byte-writer.js'
import { type Fields, isContainer } from './fields.js'
import { stringifyJson } from './json-text.js'

const [OPEN_MAP, CLOSE_MAP, OPEN_LIST, CLOSE_LIST, COMMA] = [0x7b, 0x7d, 0x5b, 0x5d, 0x2c]

/** Anything deeper may be a circle. */
const MAX_PLAIN_DEPTH = 500

const decoder = new TextDecoder()
/** Scratch space. One in use is taken out, since a getter may hash something too, or throw. */
const spareWriters: ByteWriter[] = []

/**
 * RFC 8785 JSON: no whitespace, and keys sorted by UTF-16 code unit. As on the wire, an undefined
 * field is absent and a lone surrogate is escaped. A number that JSON cannot hold throws. A large integer,
 * which the RFC would round, keeps its digits.
 */
export const canonicalJson = (value: unknown): string => decoder.decode(bytesOf(value, false))

/** The hex SHA-256 of `canonicalJson`. */
export const canonicalDigest = (value: unknown): string => sha256(bytesOf(value, false) as Uint8Array)

/** `canonicalDigest`, or undefined unless the walk that prints the value also shows it to be plain JSON. */
export function digestIfPlain(value: unknown): string | undefined {
  const bytes = bytesOf(value, true)
  return bytes && sha256(bytes)
}

function bytesOf(value: unknown, plainOnly: boolean): Uint8Array | undefined {
  if (isLeftOut(value)) throw new TypeError('canonicalJson: value is not JSON')
  const writer = spareWriters.pop() ?? new ByteWriter()
  const isWhole = print(value, writer, plainOnly, 0)
  const bytes = writer.take()
  spareWriters.push(writer)
  return isWhole ? bytes : undefined
}

const isLeftOut = (value: unknown): boolean =>
  value === undefined || typeof value === 'function' || typeof value === 'symbol'

const looksPlain = (value: unknown): boolean =>
  typeof value === 'object'
    ? value === null ||
      Object.getPrototypeOf(value) === Object.prototype ||
      (Array.isArray(value) && !('toJSON' in value))
    : typeof value === 'boolean' || Number.isFinite(value)

function sortedKeys(fields: object): string[] {
  const keys = Object.keys(fields)
  if (keys.length > 16) return keys.sort()
  // For the few keys of most objects, insertion beats the built-in sort.
  for (let i = 1; i < keys.length; i++) {
    const key = keys[i] as string
    let at = i
    for (; at > 0 && (keys[at - 1] as string) > key; at--) keys[at] = keys[at - 1] as string
    keys[at] = key
  }
  return keys
}

/** False if it has stopped at something that is not plain. */
function print(value: unknown, writer: ByteWriter, plainOnly: boolean, depth: number): boolean {
  if (typeof value === 'string') writer.quoted(value)
  else if (plainOnly && (depth > MAX_PLAIN_DEPTH || !looksPlain(value))) return false
  else if (Array.isArray(value)) return printList(value, writer, plainOnly, depth + 1)
  else if (isContainer(value)) return printMap(value as Fields, writer, plainOnly, depth + 1)
  else writer.json(scalarText(value))
  return true
}

function printList(
  items: readonly unknown[],
  writer: ByteWriter,
  plainOnly: boolean,
  depth: number,
): boolean {
  writer.byte(OPEN_LIST)
  for (let index = 0; index < items.length; index++) {
    if (index > 0) writer.byte(COMMA)
    if (!print(items[index], writer, plainOnly, depth)) return false
  }
  writer.byte(CLOSE_LIST)
  return true
}

function printMap(fields: Fields, writer: ByteWriter, plainOnly: boolean, depth: number): boolean {
  let isFirst = true
  writer.byte(OPEN_MAP)
  for (const key of sortedKeys(fields)) {
    const field = fields[key]
    if (!plainOnly && isLeftOut(field)) continue
    if (!isFirst) writer.byte(COMMA)
    isFirst = false
    writer.key(key)
    if (!print(field, writer, plainOnly, depth)) return false
  }
  writer.byte(CLOSE_MAP)
  return true
}

function scalarText(scalar: unknown): string {
  if (typeof scalar === 'number' && !Number.isFinite(scalar))
    throw new RangeError(`canonicalJson: value holds ${scalar}, which JSON cannot express`)
  if (typeof scalar === 'number' || typeof scalar === 'boolean') return String(scalar)
  return isLeftOut(scalar) ? 'null' : stringifyJson(scalar)
}
