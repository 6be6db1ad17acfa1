import * as E from 'fp-ts/lib/Either.js'
import { type DecodeError, decodeError, type Position, type Problem } from '../objects/codecs.js'
import { Converter, type ConvertOptions } from './convert.js'
import { parseJsonStream } from './json-stream.js'
import { parseTrees } from './syntax/block.js'
import { USE_SPACES } from './syntax/cursor.js'
import { LimitExceeded, type Node, NotYaml } from './syntax/tree.js'

const MAX_SYNTAX_PROBLEMS = 20
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/^ *\t/m, USE_SPACES],
  [/(?<=^[ -]*|:)\u00a0/m, 'this is a no-break space; replace it with a plain one'],
  [/^```/m, 'remove the Markdown fence'],
]

/** The advice in a problem's message, if it is about a common slip. It quotes nothing of the file. */
export const slipNamedIn = (message: string): string | undefined =>
  SLIPS.map(([, cause]) => cause).find((cause) => message.endsWith(cause))

export interface SourceFile {
  /** As messages should name it. */
  readonly file: string
  readonly text: string
}

export interface SourceDocument {
  readonly value: unknown
  /** Where the key or item at the path is written, or else the nearest thing that contains it. */
  locate(path: Problem['path']): Position
}

/** The parser's words for these slips do not name them, and may point at the line before. */
function slipNear(text: string, offset: number): readonly [offset: number, cause: string] | undefined {
  const start = text.lastIndexOf('\n', offset - 1) + 1
  const lines = text
    .slice(start, offset + 1000)
    .split('\n', 2)
    .join('\n')
  for (const [pattern, cause] of SLIPS) {
    const index = lines.search(pattern)
    if (index >= 0) return [start + index, cause]
  }
  return undefined
}

function offsetAt(root: Node, path: Problem['path']): number {
  let [mark, node] = [root, root]
  for (const key of path) {
    const entries = node.type === 'map' ? node.entries : []
    const entry = entries.findLast(([name]) => 'text' in name && name.text === String(key))
    const item = node.type === 'list' && typeof key === 'number' ? node.items[key] : undefined
    const next = entry ?? (item && ([item, item] as const))
    if (!next) break
    ;[mark, node] = next
  }
  return mark.offset
}

function positionFinder(file: string, text: string): (offset: number) => Position {
  let starts: number[] | undefined
  return (offset) => {
    starts ??= [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)]
    let [low, high] = [0, starts.length - 1]
    while (low < high) {
      const middle = Math.ceil((low + high) / 2)
      if ((starts[middle] ?? 0) <= offset) low = middle
      else high = middle - 1
    }
    return { file, line: low + 1, column: offset - (starts[low] ?? 0) + 1 }
  }
}

/** Reads YAML or JSON as kubectl does. Empty documents are left out. */
export function parseDocuments(
  source: SourceFile,
  options: ConvertOptions,
): E.Either<DecodeError, readonly SourceDocument[]> {
  const text = source.text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')
  const positionAt = positionFinder(source.file, text)
  // Syntax trees are large, so none is kept: a document is parsed again if a position in it is wanted.
  const documentAt = (value: unknown, start: number, end: number, offset = start): SourceDocument => {
    let root: Node | NotYaml | undefined
    const locate = (path: Problem['path']): Position => {
      if (path.length === 0) return positionAt(offset)
      root ??= parseTrees(text.slice(start, end)).next().value?.root
      return positionAt(start + (root && !(root instanceof NotYaml) ? offsetAt(root, path) : 0))
    }
    return { value, locate }
  }
  const isManifest = options.duplicateKeys === 'last' && !options.schema
  const quick = isManifest ? parseJsonStream(text) : undefined
  if (quick) return E.right(quick.map(({ value, start, end }) => documentAt(value, start, end)))
  const problems: Problem[] = []
  const complain = (offset: number, message: string): void => {
    const position = positionAt(Math.min(offset, Math.max(0, text.length - 1)))
    if (problems.length >= MAX_SYNTAX_PROBLEMS || problems.at(-1)?.position?.line === position.line) return
    problems.push({ position, path: [], message })
  }
  const converter = new Converter(options, complain)
  const documents: SourceDocument[] = []
  try {
    for (const { root, start, end } of parseTrees(text)) {
      if (root instanceof NotYaml) {
        const [offset, cause] = slipNear(text, root.offset) ?? [root.offset, root.message]
        complain(offset, `not valid YAML: ${cause}`)
        continue
      }
      const value = converter.document(root)
      if (value !== null) documents.push(documentAt(value, start, end, root.offset))
    }
  } catch (thrown) {
    if (!(thrown instanceof LimitExceeded)) throw thrown
    complain(thrown.offset, thrown.message)
  }
  return problems.length > 0 ? E.left(decodeError(problems)) : E.right(documents)
}
