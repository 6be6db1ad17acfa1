import type { Readable } from 'node:stream'
import { stripVTControlCharacters } from 'node:util'

const MAX_LINE_LENGTH = 2_000
/** Of a flood, each turn passes on only the end. */
const MAX_LINES_A_TURN = 200
const MAX_HELD_LENGTH = 2 ** 18
const TURN_MS = 100

interface Output {
  readonly ended: Promise<void>
  /** Passes on what it holds, also a line that has no end. */
  flush(): void
}

/** A secret that is cut in two could not be recognised, so a long line ends where a word does. */
const shortened = (line: string): string =>
  line.length > MAX_LINE_LENGTH
    ? `${line.slice(0, MAX_LINE_LENGTH).replace(/[\w+/=-]{1,200}$/, '')}...`
    : line

/** Passes on a stream's lines without their colours, at a bounded rate and length. */
export function followOutput(stream: Readable, print: (line: string) => void): Output {
  let held = ''
  let room = MAX_LINES_A_TURN
  let turn: NodeJS.Timeout | undefined
  const pass = (): void => {
    const lines = held.split('\n')
    held = (lines.pop() ?? '').slice(0, 2 * MAX_LINE_LENGTH)
    if (lines.length > MAX_LINES_A_TURN) print('...')
    for (const line of lines.slice(-MAX_LINES_A_TURN)) {
      const text = stripVTControlCharacters(shortened(line)).replaceAll('\t', '  ').trimEnd()
      if (text) print(text)
    }
    room -= lines.length
  }
  const nextTurn = (): void => {
    turn = undefined
    room = MAX_LINES_A_TURN
    pass()
  }
  stream.setEncoding('utf8').on('data', (text: string) => {
    held = (held + text).slice(-MAX_HELD_LENGTH)
    if (room > 0) pass()
    turn ??= setTimeout(nextTurn, TURN_MS).unref()
  })
  return {
    ended: new Promise((resolve) => stream.on('error', () => resolve()).on('close', resolve)),
    flush() {
      held += '\n'
      pass()
    },
  }
}
