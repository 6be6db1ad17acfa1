import { Uint, type Value } from '../model/values.js'
import { CompileError, type Token, tokensOf, unquoted } from './tokens.js'
import { type Entry, type Expr, dottedName, expanded } from './tree.js'

const MAX_LENGTH = 100_000
const MAX_DEPTH = 250
const CONSTANTS: ReadonlyMap<string, Value> = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
])

/** Words that cannot name a variable. */
export const RESERVED: ReadonlySet<string> = new Set(
  'true false null in as break const continue else for function if import let loop package namespace return var void while'.split(
    ' ',
  ),
)

/** From the loosest to the tightest. */
const OPERATORS = [
  ['==', '!=', '<', '<=', '>', '>=', 'in'],
  ['+', '-'],
  ['*', '/', '%'],
]

const operation = (name: string, at: number, ...operands: Expr[]): Expr => ({
  kind: 'call',
  name,
  isMethod: false,
  operands,
  at,
})

function numberOf({ kind, text, at }: Token, isNegative: boolean): Value {
  if (kind === 'double') {
    if (Number.isFinite(Number(text))) return isNegative ? -Number(text) : Number(text)
    throw new CompileError('invalid double literal', at)
  }
  const isUnsigned = /u$/i.test(text)
  const value = BigInt(isUnsigned ? text.slice(0, -1) : text) * (isNegative ? -1n : 1n)
  if (value === (isUnsigned ? BigInt.asUintN : BigInt.asIntN)(64, value))
    return isUnsigned ? new Uint(value) : value
  throw new CompileError(`invalid ${isUnsigned ? 'uint' : 'int'} literal`, at)
}

/** A long chain of `&&` or `||` becomes a shallow tree. */
function balanced(name: string, terms: readonly Expr[]): Expr {
  const middle = Math.ceil(terms.length / 2)
  const [first] = terms
  if (first && terms.length === 1) return first
  const right = balanced(name, terms.slice(middle))
  return operation(name, right.at, balanced(name, terms.slice(0, middle)), right)
}

class Parser {
  private index = 0
  private depth = 0

  constructor(private readonly tokens: readonly Token[]) {}

  whole(): Expr {
    const expr = this.expression()
    return this.peek().kind === 'end' ? expr : this.unexpected('<EOF>')
  }

  private peek(ahead = 0): Token {
    return this.tokens[Math.min(this.index + ahead, this.tokens.length - 1)] as Token
  }

  private next(): Token {
    const token = this.peek()
    this.index++
    return token
  }

  private accept(text: string): boolean {
    return this.peek().text === text && this.next() !== undefined
  }

  private expect(text: string): void {
    if (!this.accept(text)) this.unexpected(`'${text}'`)
  }

  private unexpected(wanted: string): never {
    const { text, at } = this.peek()
    throw new CompileError(`Syntax error: mismatched input '${text}' expecting ${wanted}`, at)
  }

  private descend(): void {
    if (++this.depth > MAX_DEPTH)
      throw new CompileError(`expression recursion limit exceeded: ${MAX_DEPTH}`, this.peek().at)
  }

  private expression(): Expr {
    const depth = this.depth
    this.descend()
    let expr = this.logic('||')
    const { at } = this.peek()
    if (this.accept('?')) {
      const whenTrue = this.logic('||')
      this.expect(':')
      expr = operation('_?_:_', at, expr, whenTrue, this.expression())
    }
    this.depth = depth
    return expr
  }

  private logic(operator: '||' | '&&'): Expr {
    const terms = []
    do terms.push(operator === '||' ? this.logic('&&') : this.binary(0))
    while (this.accept(operator))
    return balanced(`_${operator}_`, terms)
  }

  private binary(level: number): Expr {
    const operators = OPERATORS[level]
    if (!operators) return this.unary()
    const depth = this.depth
    let left = this.binary(level + 1)
    while (operators.includes(this.peek().text)) {
      const { text, at } = this.next()
      this.descend()
      left = operation(text === 'in' ? '@in' : `_${text}_`, at, left, this.binary(level + 1))
    }
    this.depth = depth
    return left
  }

  private isNegativeNumber(): boolean {
    const { kind, text } = this.peek(1)
    return this.peek().text === '-' && (kind === 'double' || (kind === 'integer' && !/u$/i.test(text)))
  }

  private unary(): Expr {
    const { text, at } = this.peek()
    let count = 0
    if (text === '!' || (text === '-' && !this.isNegativeNumber())) while (this.accept(text)) count++
    const operand = this.member()
    return count % 2 ? operation(`${text}_`, at, operand) : operand
  }

  private member(): Expr {
    const depth = this.depth
    let expr = this.primary()
    for (; ; this.descend()) {
      const { at } = this.peek()
      const name = this.peek().text === '{' ? dottedName(expr) : undefined
      if (this.accept('.')) expr = this.afterDot(expr, at)
      else if (this.accept('[')) {
        expr = operation(this.accept('?') ? '_[?_]' : '_[_]', at, expr, this.expression())
        this.expect(']')
      } else if (name && this.accept('{')) {
        this.entries('}')
        expr = { kind: 'message', name, at }
      } else break
    }
    this.depth = depth
    return expr
  }

  private afterDot(operand: Expr, at: number): Expr {
    const isOptional = this.accept('?')
    const field = this.identifier()
    if (!isOptional && this.peek().text === '(') return this.call(field, operand)
    return { kind: 'select', operand, field, mode: isOptional ? 'optional' : 'value', at }
  }

  private identifier(): string {
    const { kind, text } = this.peek()
    return kind === 'name' && text !== 'in' && !CONSTANTS.has(text)
      ? this.next().text
      : this.unexpected('IDENTIFIER')
  }

  private call(name: string, target?: Expr): Expr {
    const { at } = this.next()
    const operands = target ? [target] : []
    if (!this.accept(')')) {
      do operands.push(this.expression())
      while (this.accept(','))
      this.expect(')')
    }
    return expanded({ kind: 'call', name, isMethod: target !== undefined, operands, at })
  }

  private entries(closer: ']' | '}'): Entry[] {
    const entries: Entry[] = []
    if (!this.accept(','))
      while (this.peek().text !== closer) {
        const isOptional = this.accept('?')
        const key = closer === '}' ? this.expression() : undefined
        if (key) this.expect(':')
        entries.push({ key, value: this.expression(), isOptional })
        if (!this.accept(',')) break
      }
    this.expect(closer)
    return entries
  }

  private primary(): Expr {
    const isNegative = this.isNegativeNumber() && this.accept('-')
    const { kind, text, at } = this.peek()
    if (kind === 'integer' || kind === 'double')
      return { kind: 'literal', value: numberOf(this.next(), isNegative), at }
    if (kind === 'text') return { kind: 'literal', value: unquoted(this.next()), at }
    if (CONSTANTS.has(text) && this.next()) return { kind: 'literal', value: CONSTANTS.get(text) ?? null, at }
    if (this.accept('[')) return { kind: 'list', entries: this.entries(']'), at }
    if (this.accept('{')) return { kind: 'map', entries: this.entries('}'), at }
    if (this.accept('(')) {
      const inner = this.expression()
      this.expect(')')
      return inner
    }
    if (!this.accept('.') && kind !== 'name') this.unexpected('a value')
    const name = this.identifier()
    if (RESERVED.has(name)) throw new CompileError(`reserved identifier: ${name}`, at)
    return this.peek().text === '(' ? this.call(name) : { kind: 'name', name, at }
  }
}

/** Throws a `CompileError`. */
export function parse(source: string): Expr {
  if (source.length > MAX_LENGTH && [...source].length > MAX_LENGTH)
    throw new CompileError(`expression code point size exceeds limit: ${MAX_LENGTH}`, 0)
  return new Parser(tokensOf(source)).whole()
}
