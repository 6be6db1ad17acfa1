import { isFields } from '../objects/json/fields.js'
import { readBlockStyle } from './block-style.js'
import type { JsonDocument } from './json-stream.js'

/** The one value of a text by the full parser; undefined if it has a problem or an alias. */
type ReadFully = (text: string) => unknown

/** The starts and ends of the parts of a text between the matches of a pattern. */
function between(text: string, separator: RegExp): readonly (readonly [start: number, end: number])[] {
  const matches = [...text.matchAll(separator)]
  const starts = [0, ...matches.map((match) => match.index + match[0].length)]
  return starts.map((start, index) => [start, matches[index]?.index ?? text.length])
}

/** A `List` as kubectl prints it, item by item, so that one unusual item does not slow the others. */
function readList(text: string, read: ReadFully): unknown {
  const opening = /(?<=^|\n)items:\n(?=( {0,8})- )/.exec(text)
  if (!opening) return undefined
  const [head, rest] = [text.slice(0, opening.index), text.slice(opening.index + opening[0].length)]
  const length = /\n(?=\w)/.exec(rest)?.index ?? rest.length - 1
  const [body, tail] = [rest.slice(0, length + 1), rest.slice(length + 1)]
  const list = readBlockStyle(`${head}items: []\n${tail}`)
  if (!isFields(list) || /^items:/m.test(tail)) return undefined
  const items: unknown[] = []
  for (const [start, end] of between(body, new RegExp(`(?<=\\n)(?=${opening[1]}- )`, 'g'))) {
    const item = read(body.slice(start, end))
    if (!Array.isArray(item) || item.length !== 1) return undefined
    items.push(item[0])
  }
  return { ...list, items }
}

/**
 * The documents of a manifest file, each read in the quickest way that suits it.
 * Undefined if the file has a problem or must be read as a whole.
 */
export function readInPieces(text: string, readFully: ReadFully): readonly JsonDocument[] | undefined {
  const documents: JsonDocument[] = []
  const readItem: ReadFully = (piece) => readBlockStyle(piece) ?? readFully(piece)
  // Directives and end markers tie a document to its neighbours.
  if (/^(?:%|\.\.\.)/m.test(text)) return undefined
  for (const [start, end] of between(text, /(?<=^|\n)---\n/g)) {
    const piece = text.slice(start, end)
    let value = readList(piece, readItem) ?? readBlockStyle(piece)
    // Should the full parser fail on most of the file, it would have to read that twice.
    if (value === undefined && piece.length <= text.length / 2) value = readFully(piece)
    if (value === undefined) return undefined
    if (value !== null) documents.push({ value, start, end })
  }
  return documents
}
