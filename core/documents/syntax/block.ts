// Documents, and the maps and lists that are told apart by their indent.

import { readBlockScalar } from './block-scalars.js'
import { Cursor, USE_SPACES } from './cursor.js'
import { checkDepth, joined, readInline, readProperties, withProperties } from './flow.js'
import { emptyAt, LimitExceeded, type Node, NotYaml, type Properties } from './tree.js'

/** What a node follows. Only after a dash or a question mark may a collection start on the same line. */
type Lead = 'dash' | 'key' | 'explicit' | 'start'

const opensText = ({ char }: Cursor): boolean => char === '|' || char === '>'

function belongsBelow(cursor: Cursor, parentIndent: number, lead: Lead): boolean {
  if (cursor.endsDocument) return false
  if (!cursor.isFirstOnLine || cursor.indent > parentIndent) return true
  return cursor.indent === parentIndent && (opensText(cursor) || (lead !== 'dash' && cursor.isAtMark('-')))
}

/** Whether a colon follows the node that was just read, which then must be on one line. */
function isKey(cursor: Cursor, lineStart: number, offset: number): boolean {
  cursor.skipBlanks()
  if (!cursor.isAtMark(':')) return false
  if (cursor.lineStart === lineStart) return true
  return cursor.fail('this text runs on into a key below; mind the indent, or a missing colon', offset)
}

function readNode(cursor: Cursor, parentIndent: number, lead: Lead, depth: number): Node {
  const emptyOffset = cursor.at
  let above: Properties | undefined
  for (cursor.skipToToken(); belongsBelow(cursor, parentIndent, lead); cursor.skipToToken()) {
    const { at: offset, lineStart, column } = cursor
    const mayOpen = lead === 'dash' || lead === 'explicit' || cursor.isFirstOnLine
    if (mayOpen && cursor.isAtMark('-')) return withProperties(cursor, readList(cursor, depth), above)
    if (mayOpen && cursor.isAtMark('?'))
      return withProperties(cursor, readMap(cursor, offset, column, depth), above)
    const own = readProperties(cursor)
    if (cursor.char === '\n' || cursor.char === '#') {
      above = joined(cursor, above, own)
      continue
    }
    if (opensText(cursor)) {
      const text = readBlockScalar(cursor, parentIndent)
      return withProperties(cursor, { type: 'text', offset, text }, joined(cursor, above, own))
    }
    const node = withProperties(cursor, readInline(cursor, 'block', parentIndent, depth), own)
    if (!isKey(cursor, lineStart, offset)) return withProperties(cursor, node, above)
    if (!mayOpen) cursor.fail('a value that holds a colon and a space must be quoted', offset)
    return withProperties(cursor, readMap(cursor, offset, column, depth, node), above)
  }
  return withProperties(cursor, emptyAt(emptyOffset), above)
}

/** Moves to what follows an entry, and tells whether that stands in the collection's column. */
function goesOn(cursor: Cursor, column: number): boolean {
  cursor.skipToToken()
  if (cursor.endsDocument) return false
  if (!cursor.isFirstOnLine) cursor.fail('text follows the end of a value; is a quote misplaced?')
  if (cursor.column !== cursor.indent) cursor.fail(USE_SPACES, cursor.lineStart + cursor.indent)
  if (cursor.column > column) cursor.fail('this line is in line with nothing above it')
  return cursor.column === column
}

function checkOpening(cursor: Cursor, offset: number, column: number, depth: number): void {
  checkDepth(cursor, depth)
  if (cursor.text.slice(offset - column, offset).includes('\t')) cursor.fail(USE_SPACES, offset)
}

function readList(cursor: Cursor, depth: number): Node {
  const { at: offset, column } = cursor
  checkOpening(cursor, offset, column, depth)
  const items: Node[] = []
  do {
    cursor.at++
    items.push(readNode(cursor, column, 'dash', depth + 1))
  } while (goesOn(cursor, column) && cursor.isAtMark('-'))
  return { type: 'list', offset, items }
}

function readEntry(cursor: Cursor, column: number, depth: number, known?: Node): readonly [Node, Node] {
  const below = (lead: Lead): Node => {
    cursor.at++
    return readNode(cursor, column, lead, depth + 1)
  }
  if (known) return [known, below('key')]
  const { at: offset, lineStart } = cursor
  if (cursor.isAtMark('?')) {
    const key = below('explicit')
    return [key, goesOn(cursor, column) && cursor.isAtMark(':') ? below('explicit') : emptyAt(offset)]
  }
  const properties = readProperties(cursor)
  const key = withProperties(cursor, readInline(cursor, 'block', column, depth + 1), properties)
  if (!isKey(cursor, lineStart, offset)) cursor.fail('a key needs a colon and a space after it', offset)
  return [key, below('key')]
}

function readMap(cursor: Cursor, offset: number, column: number, depth: number, firstKey?: Node): Node {
  checkOpening(cursor, offset, column, depth)
  const entries = [readEntry(cursor, column, depth, firstKey)]
  while (goesOn(cursor, column)) entries.push(readEntry(cursor, column, depth))
  return { type: 'map', offset, entries }
}

function readDocument(cursor: Cursor): Node {
  for (cursor.skipToToken(); cursor.column === 0 && cursor.char === '%'; cursor.skipToToken())
    cursor.nextLine()
  if (cursor.endsDocument && cursor.char === '-') cursor.at += 3
  const root = readNode(cursor, -1, 'start', 0)
  // kubectl would drop the rest in silence.
  goesOn(cursor, -1)
  if (cursor.char === '.') cursor.at += 3
  return root
}

/** A document's tree, or what is wrong with it, and where it is in the text. */
interface Parsed {
  readonly root: Node | NotYaml
  readonly start: number
  readonly end: number
}

/**
 * Parses the YAML that kubectl reads, which is laxer than the standard that libraries hold to. Trees are large, so
 * each is made when it is asked for. Throws `LimitExceeded`.
 */
export function* parseTrees(text: string): Generator<Parsed> {
  const cursor = new Cursor(text.endsWith('\n') ? text : `${text}\n`)
  while (cursor.at < text.length) {
    const start = cursor.at
    let root: Node | NotYaml
    try {
      root = readDocument(cursor)
    } catch (thrown) {
      if (!(thrown instanceof NotYaml) || thrown instanceof LimitExceeded) throw thrown
      root = thrown
      while (!cursor.endsDocument) cursor.nextLine()
    }
    yield { root, start, end: cursor.at }
  }
}
