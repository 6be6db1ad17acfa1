import * as E from 'fp-ts/lib/Either.js'
import { Composer, CST, type Document, isMap, isNode, isScalar, isSeq, Lexer, Parser } from 'yaml'
import { type DecodeError, decodeError, type Position, type Problem } from '../objects/codecs.js'
import { Converter, type ConvertOptions, LimitExceeded, MAX_DEPTH, TOO_DEEP } from './convert.js'
import { parseJsonStream } from './json-stream.js'
import { readInPieces } from './pieces.js'

const MAX_SYNTAX_PROBLEMS = 20
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/^ *\t/m, 'indent with spaces, not tabs'],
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

/** To kubectl the dash in `[cat, -]` is text; the lexer gives it as a list marker and an empty scalar. */
function* lexemesOf(text: string): Generator<string> {
  let held: string[] = []
  let previous = ''
  for (const lexeme of new Lexer().lex(text)) {
    if (held.length === 2 && lexeme === '') {
      yield* [CST.SCALAR, '-']
      held = []
    } else if (held.length === 1 && lexeme === CST.SCALAR) held.push(lexeme)
    else {
      if (held.length > 0) yield* held.splice(0)
      if (lexeme === '-' && previous !== CST.SCALAR) held.push(lexeme)
      else yield lexeme
    }
    previous = lexeme
  }
  yield* held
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

function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser()
  for (const lexeme of lexemesOf(text)) {
    yield* parser.next(lexeme)
    // Checked here because composing is recursive, and would overflow the stack first.
    if (parser.stack.length > MAX_DEPTH + 2) throw new LimitExceeded(parser.offset, TOO_DEEP)
  }
  yield* parser.end()
}

// The library's own check for repeated keys is quadratic, and its scalars are not kubectl's.
const treesOf = (text: string): Iterable<Document.Parsed> =>
  new Composer({ schema: 'failsafe', uniqueKeys: false }).compose(tokensOf(text))

function offsetAt(root: unknown, path: Problem['path']): number {
  let node = root
  let mark = root
  for (const key of path) {
    const pair = isMap(node)
      ? node.items.findLast((item) => isScalar(item.key) && item.key.source === String(key))
      : undefined
    const item = isSeq(node) && typeof key === 'number' ? node.items[key] : undefined
    if (!pair && !item) break
    ;[mark, node] = pair ? [pair.key, pair.value] : [item, item]
  }
  return (isNode(mark) ? mark.range?.[0] : undefined) ?? 0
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

/** Aliases are left to the reading of the whole file, for which their limit counts. */
function readPiece(text: string): unknown {
  let isSound = true
  const converter = new Converter({ duplicateKeys: 'last' }, () => (isSound = false))
  try {
    const [tree, second] = treesOf(text)
    if (!tree) return null
    if (second || tree.errors.length > 0) return undefined
    const value = converter.document(tree.contents)
    return isSound && !converter.hasMetAlias ? value : undefined
  } catch (thrown) {
    if (thrown instanceof LimitExceeded) return undefined
    throw thrown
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
  const documentAt = (value: unknown, start: number, end: number): SourceDocument => {
    let trees: readonly Document.Parsed[] | undefined
    const locate = (path: Problem['path']): Position => {
      trees ??= [...treesOf(text.slice(start, end))]
      return positionAt(start + offsetAt(trees[0]?.contents, path))
    }
    return { value, locate }
  }
  const isManifest = options.duplicateKeys === 'last' && !options.schema
  const quick = isManifest ? (parseJsonStream(text) ?? readInPieces(text, readPiece)) : undefined
  if (quick) return E.right(quick.map(({ value, start, end }) => documentAt(value, start, end)))
  const problems: Problem[] = []
  const complain = (offset: number, message: string): void => {
    const position = positionAt(Math.min(offset, Math.max(0, text.length - 1)))
    // One slip often trips the parser several times on its line.
    if (problems.length >= MAX_SYNTAX_PROBLEMS || problems.at(-1)?.position?.line === position.line) return
    problems.push({ position, path: [], message })
  }
  const converter = new Converter(options, complain)
  const documents: SourceDocument[] = []
  try {
    for (const { contents, errors, range } of treesOf(text)) {
      for (const { pos, message } of errors.slice(0, 10 * MAX_SYNTAX_PROBLEMS)) {
        const [offset, cause] = slipNear(text, pos[0]) ?? [pos[0], message]
        complain(offset, `not valid YAML: ${cause}`)
      }
      const value = errors.length === 0 ? converter.document(contents) : null
      if (value !== null) documents.push(documentAt(value, range[0], range[2]))
    }
  } catch (thrown) {
    if (!(thrown instanceof LimitExceeded)) throw thrown
    complain(thrown.offset, thrown.message)
  }
  return problems.length > 0 ? E.left(decodeError(problems)) : E.right(documents)
}
