// What may stand on a line after a key or a dash: scalars, aliases, and collections in brackets.

import type { Cursor } from './cursor.js'
import { type Place, readPlain, readQuoted } from './inline-scalars.js'
import { emptyAt, LimitExceeded, MAX_DEPTH, type Node, type Properties, TOO_DEEP } from './tree.js'

const PROPERTY = /!<[^>\s]*>|[&*!][^ \t\n,[\]{}]*/y
const OWN_TAG = /^!(?:!|<tag:yaml\.org,2002:)([^>]*)/

function readName(cursor: Cursor): string {
  PROPERTY.lastIndex = cursor.at
  // To kubectl the colon of `*name: value` is no part of the name.
  const word = (PROPERTY.exec(cursor.text)?.[0] ?? '').replace(/(?<=^[&*].+):$/, '')
  if (word === '&' || word === '*') cursor.fail(`${word} needs a name after it; quote it if it is text`)
  cursor.at += word.length
  return word
}

export function joined(cursor: Cursor, first?: Properties, second?: Properties): Properties | undefined {
  if (!first || !second) return first ?? second
  if (Object.keys(first).some((key) => key in second))
    cursor.fail('a value has one anchor and one tag at most')
  return { ...first, ...second }
}

/** The anchor and the tag that stand here, on this line. */
export function readProperties(cursor: Cursor): Properties | undefined {
  let properties: Properties | undefined
  for (; cursor.char === '&' || cursor.char === '!'; cursor.skipBlanks()) {
    const word = readName(cursor)
    const next = word.startsWith('&') ? { anchor: word.slice(1) } : { tag: OWN_TAG.exec(word)?.[1] ?? word }
    properties = joined(cursor, properties, next)
  }
  return properties
}

export function withProperties(cursor: Cursor, node: Node, properties: Properties | undefined): Node {
  if (!properties) return node
  if (node.type === 'alias') cursor.fail('an alias takes no anchor or tag', node.offset)
  node.properties = joined(cursor, properties, node.properties)
  return node
}

/** The parser is recursive, and would overflow the stack before a later check could speak. */
export function checkDepth({ at }: Cursor, depth: number): void {
  if (depth > MAX_DEPTH) throw new LimitExceeded(at, TOO_DEEP)
}

export function readInline(cursor: Cursor, place: Place, parentIndent: number, depth: number): Node {
  const { at: offset, char } = cursor
  if (char === '[' || char === '{') return readBrackets(cursor, depth)
  if (char === '"' || char === "'") return { type: 'text', offset, text: readQuoted(cursor) }
  if (char === '*') return { type: 'alias', offset, name: readName(cursor).slice(1) }
  if ('@`%|>'.includes(char) || (place === 'block' && ',]}'.includes(char)) || cursor.isAtMark('?'))
    cursor.fail(`a value that starts with ${char} must be quoted`)
  if (cursor.isAtMark('-')) cursor.fail('an item of a list cannot start here; quote the dash if it is text')
  return { type: 'plain', offset, text: readPlain(cursor, place, parentIndent) }
}

/** As in kubectl, the lines between brackets may have any indent. */
function readBrackets(cursor: Cursor, depth: number): Node {
  checkDepth(cursor, depth)
  const { at: offset, char: opening } = cursor
  const closing = opening === '[' ? ']' : '}'
  const nextChar = (): string => {
    cursor.skipToToken()
    return cursor.endsDocument ? cursor.fail(`this ${opening} is never closed`, offset) : cursor.char
  }
  function readNode(place: Place): Node {
    let properties: Properties | undefined
    while ('&!'.includes(nextChar())) properties = joined(cursor, properties, readProperties(cursor))
    return withProperties(cursor, readInline(cursor, place, 0, depth + 1), properties)
  }
  const [items, entries]: [Node[], [Node, Node][]] = [[], []]
  for (cursor.at++; nextChar() !== closing;) {
    const { at: start, lineStart } = cursor
    if (cursor.char === ',') cursor.fail('this comma follows no value')
    const isExplicit = cursor.isAtMark('?')
    if (isExplicit) cursor.at++
    const key = readNode(opening === '{' || isExplicit ? 'flow key' : 'flow')
    const hasValue = nextChar() === ':'
    if (hasValue && opening === '[' && !isExplicit && cursor.lineStart !== lineStart)
      cursor.fail('a comma is missing, or a [ above is never closed')
    if (hasValue) cursor.at++
    const entry: [Node, Node] = [key, hasValue ? readNode('flow') : emptyAt(cursor.at)]
    if (opening === '{') entries.push(entry)
    else items.push(hasValue || isExplicit ? { type: 'map', offset: start, entries: [entry] } : key)
    if (nextChar() === ',') cursor.at++
    else if (cursor.char !== closing)
      cursor.fail(`a comma is missing, or a ${opening} before is never closed`)
  }
  cursor.at++
  return opening === '[' ? { type: 'list', offset, items } : { type: 'map', offset, entries }
}
