import { type Fields, isContainer } from './fields.js'
import { stringifyJson } from './json-text.js'

/** Stands for a value that the engine cannot print: a large integer, or keys that no object holds in order. */
const UNPRINTABLE = Symbol('unprintable')

/**
 * RFC 8785 JSON: no whitespace, and keys sorted by UTF-16 code unit. As on the wire, an undefined
 * field is absent and a lone surrogate is escaped. A number that JSON cannot hold throws. A large integer,
 * which the RFC would round, keeps its digits.
 */
export function canonicalJson(value: unknown): string {
  // The engine's serialiser follows the RFC in all but key order, and is much faster than one of ours.
  const ordered = inKeyOrder(value, false, 0)
  const json = ordered === UNPRINTABLE ? serialize(value) : (JSON.stringify(ordered) as string | undefined)
  if (json === undefined) throw new TypeError('canonicalJson: value is not JSON')
  return json
}

/** `canonicalJson`, or undefined unless the walk that orders the keys also shows the value to be plain JSON. */
export function canonicalIfPlain(value: unknown): string | undefined {
  const ordered = inKeyOrder(value, true, 0)
  return ordered === UNPRINTABLE ? undefined : JSON.stringify(ordered)
}

/** Anything deeper may be a circle. */
const MAX_PLAIN_DEPTH = 500

const looksPlain = (value: unknown): boolean =>
  typeof value === 'object'
    ? value === null ||
      Object.getPrototypeOf(value) === Object.prototype ||
      (Array.isArray(value) && !('toJSON' in value))
    : typeof value === 'boolean' || Number.isFinite(value)

/** Objects list keys such as `10` first and by number, and assigning `__proto__` makes no key. */
const resistsOrder = (key: string): boolean =>
  (key.charCodeAt(0) <= 57 && /^\d+$/.test(key)) || key === '__proto__'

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

/** Most small maps, such as labels, can be printed as they are. */
function isOrderedText(fields: object): boolean {
  let previous = ''
  for (const key in fields) {
    if (key < previous || typeof (fields as Fields)[key] !== 'string') return false
    previous = key
  }
  return Object.getPrototypeOf(fields) === Object.prototype
}

function inKeyOrder(value: unknown, plainOnly: boolean, depth: number): unknown {
  if (typeof value === 'string') return value
  if (plainOnly && (depth > MAX_PLAIN_DEPTH || !looksPlain(value))) return UNPRINTABLE
  if (!isContainer(value))
    return value instanceof String || typeof value === 'bigint' ? UNPRINTABLE : checked(value)
  if (Array.isArray(value)) {
    const items: unknown[] = []
    for (let index = 0; index < value.length; index++) {
      const item = inKeyOrder(value[index], plainOnly, depth + 1)
      if (item === UNPRINTABLE) return UNPRINTABLE
      items.push(item)
    }
    return items
  }
  if (isOrderedText(value)) return value
  const ordered: Record<string, unknown> = {}
  for (const key of sortedKeys(value)) {
    const field = inKeyOrder((value as Fields)[key], plainOnly, depth + 1)
    if (field === UNPRINTABLE || resistsOrder(key)) return UNPRINTABLE
    ordered[key] = field
  }
  return ordered
}

function checked(scalar: unknown): unknown {
  if (typeof scalar !== 'number' || Number.isFinite(scalar)) return scalar
  throw new RangeError(`canonicalJson: value holds ${scalar}, which JSON cannot express`)
}

function serialize(value: unknown): string | undefined {
  if (!isContainer(value)) return stringifyJson(checked(value))
  if (Array.isArray(value)) return `[${Array.from(value, (item) => serialize(item) ?? 'null').join(',')}]`
  const members = sortedKeys(value).flatMap((key) => {
    const json = serialize((value as Fields)[key])
    return json === undefined ? [] : `${JSON.stringify(key)}:${json}`
  })
  return `{${members.join(',')}}`
}
