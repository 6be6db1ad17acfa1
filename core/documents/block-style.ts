import { setOwn } from '../objects/json/fields.js'
import { MAX_DEPTH } from './convert.js'
import { plainScalar } from './scalars.js'

const KEY = /^([\w./][\w./-]{0,500}(?::[\w./-]{1,500})?):(?: +|$)/
const PLAIN_START = /^(?:[\w./$(+~]|-[\w.-])/
const PLAIN_END = /: |:$| #| $|\t/
const QUOTED = /^(?:"([^"\\]*)"|'([^']*)')$/
const LITERAL = /^\|-?$/

/** Ends the quick reading, which leaves the text to the full parser. */
class Unusual extends Error {}

function indentOf(line: string): number {
  let indent = 0
  while (line.charCodeAt(indent) === 32) indent++
  return indent
}

const isItem = (text: string): boolean => text.startsWith('- ')

function scalarOf(text: string): unknown {
  if (PLAIN_START.test(text) && !PLAIN_END.test(text)) {
    const value = plainScalar(text)
    if (!Number.isNaN(value)) return value
  }
  if (text === '{}') return {}
  if (text === '[]') return []
  const [, double, single] = QUOTED.exec(text) ?? []
  if ((double ?? single) === undefined) throw new Unusual()
  return double ?? single
}

class BlockReader {
  private next = 0
  /** The column of `text`, or -1 at the end. */
  private indent = -1
  /** What is still unread of the current line. */
  private text = ''

  constructor(private readonly lines: readonly string[]) {}

  document(): unknown {
    this.advance()
    const value = this.indent < 0 ? null : this.collection(0)
    if (this.indent >= 0) throw new Unusual()
    return value
  }

  private advance(): void {
    while (this.next < this.lines.length) {
      const line = this.lines[this.next++] ?? ''
      this.indent = indentOf(line)
      this.text = line.slice(this.indent)
      if (this.text !== '' && !this.text.startsWith('#')) return
    }
    this.indent = -1
  }

  private collection(depth: number): unknown {
    if (depth >= MAX_DEPTH) throw new Unusual()
    return isItem(this.text) ? this.list(this.indent, depth) : this.map(this.indent, depth)
  }

  private list(indent: number, depth: number): unknown {
    const items: unknown[] = []
    while (this.indent === indent && isItem(this.text)) {
      const width = 1 + indentOf(this.text.slice(1))
      this.indent += width
      this.text = this.text.slice(width)
      items.push(KEY.test(this.text) ? this.collection(depth + 1) : this.scalar(this.text, indent))
    }
    return items
  }

  private map(indent: number, depth: number): unknown {
    const fields: Record<string, unknown> = {}
    while (this.indent === indent) {
      const [written, key] = KEY.exec(this.text) ?? []
      if (written === undefined || key === undefined || plainScalar(key) !== key) throw new Unusual()
      const rest = this.text.slice(written.length)
      setOwn(fields, key, rest === '' ? this.below(indent, depth) : this.scalar(rest, indent))
    }
    return fields
  }

  private below(indent: number, depth: number): unknown {
    this.advance()
    const isNested = this.indent > indent || (this.indent === indent && isItem(this.text))
    return isNested ? this.collection(depth + 1) : null
  }

  private scalar(text: string, parentIndent: number): unknown {
    const value = LITERAL.test(text)
      ? this.literal(parentIndent) + (text === '|' ? '\n' : '')
      : scalarOf(text)
    this.advance()
    if (this.indent > parentIndent) throw new Unusual()
    return value
  }

  private literal(parentIndent: number): string {
    const indent = indentOf(this.lines[this.next] ?? '')
    if (indent <= parentIndent) throw new Unusual()
    const lines: string[] = []
    for (; this.next < this.lines.length; this.next++) {
      const line = this.lines[this.next] ?? ''
      if (line !== '' && line.trim() === '') throw new Unusual()
      if (line !== '' && indentOf(line) < indent) break
      lines.push(line.slice(indent))
    }
    while (lines.at(-1) === '') lines.pop()
    return lines.join('\n')
  }
}

/**
 * Reads a manifest in the plain block style that tools print, many times faster than the full parser and without
 * a syntax tree. Anything else (anchors, flow style, escapes, folded lines, mistakes) gives undefined.
 */
export function readBlockStyle(text: string): unknown {
  if (!text.endsWith('\n')) return undefined
  try {
    return new BlockReader(text.split('\n')).document()
  } catch (thrown) {
    if (thrown instanceof Unusual) return undefined
    throw thrown
  }
}
