/** A lone surrogate counts as three bytes, like the replacement character that is sent for it. */
const bytesOf = (codePoint: number): number =>
  codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4

/** The size of a text in UTF-8, which is how Kubernetes counts its limits. */
export function utf8Length(text: string): number {
  if (!/[\u0080-\uffff]/.test(text)) return text.length
  let bytes = 0
  for (let index = 0; index < text.length;) {
    const size = bytesOf(text.codePointAt(index) ?? 0)
    bytes += size
    index += size === 4 ? 2 : 1
  }
  return bytes
}

/** A short text need not be read. */
export const fitsUtf8 = (text: string, maxBytes: number): boolean =>
  3 * text.length <= maxBytes || utf8Length(text) <= maxBytes

function prefixWithin(text: string, maxBytes: number): string {
  let end = 0
  for (let bytes = 0; end < text.length;) {
    const size = bytesOf(text.codePointAt(end) ?? 0)
    bytes += size
    if (bytes > maxBytes) break
    end += size === 4 ? 2 : 1
  }
  return text.slice(0, end)
}

/**
 * Returns a text that fits `maxBytes` unchanged, and otherwise its longest prefix of whole code
 * points that fits together with `suffix`. A suffix that alone does not fit is left out.
 */
export function truncateUtf8(text: string, maxBytes: number, suffix: string = ''): string {
  if (typeof text !== 'string') throw new TypeError('truncateUtf8: text must be a string')
  if (!(Number.isInteger(maxBytes) || maxBytes === Infinity) || maxBytes < 0) {
    throw new RangeError(`truncateUtf8: maxBytes must be a whole number of at least 0, not ${maxBytes}`)
  }
  if (fitsUtf8(text, maxBytes)) return text
  if (typeof suffix !== 'string') throw new TypeError('truncateUtf8: suffix must be a string')
  const room = maxBytes - utf8Length(suffix)
  return room < 0 ? prefixWithin(text, maxBytes) : prefixWithin(text, room) + suffix
}
