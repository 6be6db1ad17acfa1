import { type Cursor, isBlank } from './cursor.js'

const HEADER = /[|>](?:([+-])([1-9])?|([1-9])([+-])?)?[ \t]*(?=[#\n])/y

/** That of its first line with text, or of a longer empty line before it. */
function detectedIndent({ text, at }: Cursor): number {
  let [indent, column] = [0, 0]
  for (let index = at; text.charAt(index) === ' ' || text.charAt(index) === '\n'; index++) {
    column = text.charAt(index) === ' ' ? column + 1 : 0
    indent = Math.max(indent, column)
  }
  return indent
}

function readLines(cursor: Cursor, indent: number): string[] {
  const lines: string[] = []
  while (!cursor.endsDocument) {
    const spaces = cursor.indent
    if (spaces < indent && cursor.text.charAt(cursor.at + spaces) !== '\n') break
    const start = cursor.at + Math.min(spaces, indent)
    cursor.nextLine()
    lines.push(cursor.text.slice(start, cursor.at - 1))
  }
  return lines
}

/** A single line break becomes a space, unless a line beside it is indented further. */
function folded(lines: readonly string[]): string {
  let [text, breaks, mayJoin] = ['', -1, false]
  for (const line of lines) {
    breaks++
    if (line === '') continue
    const isFlush = !isBlank(line.charAt(0))
    text += (mayJoin && isFlush ? '\n'.repeat(breaks - 1) || ' ' : '\n'.repeat(breaks)) + line
    breaks = 0
    mayJoin = isFlush
  }
  return text
}

/** Reads the text that `|` or `>` opens. */
export function readBlockScalar(cursor: Cursor, parentIndent: number): string {
  const isFolded = cursor.char === '>'
  HEADER.lastIndex = cursor.at
  const header =
    HEADER.exec(cursor.text) ?? cursor.fail('text after | or > starts on the next line; or quote it')
  const [chomping, stated] = [header[1] ?? header[4], header[2] ?? header[3]]
  cursor.nextLine()
  const lines = readLines(
    cursor,
    stated ? Math.max(parentIndent, 0) + Number(stated) : Math.max(parentIndent + 1, detectedIndent(cursor)),
  )
  const trailing = lines.splice(lines.findLastIndex((line) => line !== '') + 1).length
  const text = isFolded ? folded(lines) : lines.join('\n')
  if (chomping === '-') return text
  return text + '\n'.repeat(Math.min(lines.length, 1) + (chomping ? trailing : 0))
}
