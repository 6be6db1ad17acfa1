import { type Cursor, isBlank, isSpace } from './cursor.js'

/** Between brackets, commas and brackets end a plain scalar. */
export type Place = 'block' | 'flow' | 'flow key'

const FLOW_MARKS = ',[]{}'

/** `[echo, a:]` is a list of texts to kubectl, and `{a:}` has always meant a null. */
const AFTER_COLON: Readonly<Record<Place, string>> = {
  block: ' \t\n',
  flow: ' \t\n[{',
  'flow key': ` \t\n${FLOW_MARKS}`,
}

/** Where the part of a plain scalar that starts here ends, without the blanks after it. */
function endOfPlainLine({ text, at }: Cursor, place: Place): number {
  let end = at
  for (let index = at; ; index++) {
    const char = text.charAt(index)
    if (isBlank(char)) continue
    if (char === '\n' || (char === '#' && (index === at || index > end))) return end
    if (char === ':' && AFTER_COLON[place].includes(text.charAt(index + 1))) return end
    if (place !== 'block' && FLOW_MARKS.includes(char)) return end
    end = index + 1
  }
}

/** Moves from a line's end to the next text, and gives a line feed for each empty line between. */
function skipBreaks(cursor: Cursor): string {
  let breaks = -1
  for (; cursor.char === '\n'; breaks++) {
    cursor.nextLine()
    cursor.skipBlanks()
  }
  return '\n'.repeat(breaks)
}

/** In a block, its further lines are those that are indented more than its parent. */
export function readPlain(cursor: Cursor, place: Place, parentIndent: number): string {
  let text = cursor.text.slice(cursor.at, (cursor.at = endOfPlainLine(cursor, place)))
  for (;;) {
    const { at, lineStart } = cursor
    cursor.skipBlanks()
    if (cursor.char !== '\n') return text
    const breaks = skipBreaks(cursor)
    const goesOn = !cursor.endsDocument && (place !== 'block' || cursor.indent > parentIndent)
    const line = goesOn ? cursor.text.slice(cursor.at, (cursor.at = endOfPlainLine(cursor, place))) : ''
    if (line === '') {
      cursor.at = at
      cursor.lineStart = lineStart
      return text
    }
    text += (breaks || ' ') + line
  }
}

const ESCAPES = new Map(
  Object.entries({ 0: '\0', a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r', e: '\x1b' }),
)
const UNICODE_ESCAPES = new Map(Object.entries({ N: '\x85', _: '\xa0', L: '\u2028', P: '\u2029' }))
const CODE_POINT = /x[\da-fA-F]{2}|u[\da-fA-F]{4}|U(?:0010|000[\da-fA-F])[\da-fA-F]{4}/y

function readEscape(cursor: Cursor): string {
  const start = cursor.at++
  const { char } = cursor
  if (char === '\n') return skipBreaks(cursor)
  CODE_POINT.lastIndex = cursor.at
  const [code] = CODE_POINT.exec(cursor.text) ?? []
  cursor.at += code?.length ?? 1
  if (code) return String.fromCodePoint(parseInt(code.slice(1), 16))
  if (' \t"\'/\\'.includes(char)) return char
  const advice = 'this backslash starts no escape; double it, or use single quotes'
  return ESCAPES.get(char) ?? UNICODE_ESCAPES.get(char) ?? cursor.fail(advice, start)
}

/** As in kubectl, its further lines may have any indent. */
export function readQuoted(cursor: Cursor): string {
  const { text, char: quote } = cursor
  const opening = cursor.at++
  const escape = quote === '"' ? '\\' : quote
  let read = ''
  while (!cursor.endsDocument) {
    const start = cursor.at
    let end = start
    for (let char = cursor.char; char !== quote && char !== escape && char !== '\n'; char = cursor.char) {
      cursor.at++
      if (!isSpace(char)) end = cursor.at
    }
    if (cursor.char === '\n') {
      read += text.slice(start, end) + (skipBreaks(cursor) || ' ')
      continue
    }
    read += text.slice(start, cursor.at)
    if (cursor.char === '\\') read += readEscape(cursor)
    else if (text.charAt(++cursor.at) === "'" && quote === "'") read += text.charAt(cursor.at++)
    else return read
  }
  return cursor.fail('this quote is never closed', opening)
}
