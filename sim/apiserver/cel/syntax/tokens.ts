/** Why an expression is refused, and where. */
export class CompileError {
  constructor(
    readonly message: string,
    readonly at: number,
  ) {}
}

export interface Token {
  readonly kind: 'text' | 'double' | 'integer' | 'name' | 'symbol' | 'end'
  readonly text: string
  readonly at: number
}

const KINDS = ['text', 'double', 'integer', 'name', 'symbol'] as const
const SPACE = /(?:[\t\n\f\r ]+|\/\/[^\n]*)*/y
const TOKEN = new RegExp(
  [
    String.raw`[bB]?(?:[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"\n\r]*"|'[^'\n\r]*')|"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^\\"\n\r])*"|'(?:\\.|[^\\'\n\r])*')`,
    String.raw`\d*\.\d+(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+`,
    String.raw`(?:0x[\da-fA-F]+|\d+)[uU]?`,
    String.raw`[A-Za-z_]\w*`,
    String.raw`[=!<>]=|&&|\|\||[-+*/%!<>?:.,()[\]{}]`,
  ]
    .map((pattern) => `(${pattern})`)
    .join('|'),
  'y',
)

export function tokensOf(source: string): Token[] {
  const tokens: Token[] = []
  for (let end = 0; ; end = TOKEN.lastIndex) {
    SPACE.lastIndex = end
    SPACE.test(source)
    const at = (TOKEN.lastIndex = SPACE.lastIndex)
    if (at === source.length) return [...tokens, { kind: 'end', text: '<EOF>', at }]
    const match = TOKEN.exec(source)
    const kind = KINDS.find((_, index) => match?.[index + 1] !== undefined)
    if (!match || !kind)
      throw new CompileError(`Syntax error: token recognition error at: '${source[at]}'`, at)
    tokens.push({ kind, text: match[0], at })
  }
}

const ESCAPE = /(\\(?:[xX][\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2}|[^]))/
const LETTERS = 'abfnrtv\\?"\'`'
const MEANINGS = '\x07\b\f\n\r\t\v\\?"\'`'

/** The code point that an escape stands for, or in bytes, the byte. */
function codeOf(escape: string, isBytes: boolean, at: number): number {
  const letter = escape.charAt(1)
  const code =
    escape.length === 2
      ? MEANINGS.charCodeAt(LETTERS.indexOf(letter))
      : /\d/.test(letter)
        ? parseInt(escape.slice(1), 8)
        : parseInt(escape.slice(2), 16)
  const isCharacter = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff)
  if (isCharacter && !(isBytes && /u/i.test(letter))) return code
  throw new CompileError(`Syntax error: invalid escape '${escape}'`, at)
}

/** What a quoted token stands for. */
export function unquoted({ text, at }: Token): string | Uint8Array {
  const [, prefix = '', , written = ''] = /^([br]*)("""|'''|"|')([^]*)\2$/i.exec(text) ?? []
  const body = written.replace(/\r\n?/g, '\n')
  // Every second part is an escape.
  const parts = /r/i.test(prefix) ? [body] : body.split(ESCAPE)
  if (!/b/i.test(prefix))
    return parts
      .map((part, index) => (index % 2 ? String.fromCodePoint(codeOf(part, false, at)) : part))
      .join('')
  return Uint8Array.from(
    parts.flatMap((part, index) =>
      index % 2 ? codeOf(part, true, at) : [...new TextEncoder().encode(part)],
    ),
  )
}
