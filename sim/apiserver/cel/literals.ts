import { compilePattern } from '../validation/pattern.js'
import type { Checked } from './check.js'
import { clauseCount, templateObjection } from './library/interpolation.js'
import { contentOf, isSameType, typeText } from './model/types.js'
import { Failure, type Value } from './model/values.js'
import { CompileError } from './syntax/tokens.js'
import { type Call, type Collection, type Expr, childrenOf } from './syntax/tree.js'

const CONVERSIONS = ['bool', 'bytes', 'double', 'duration', 'int', 'string', 'timestamp', 'uint']

function checkUniform({ typeOf }: Checked, { entries }: Collection): void {
  const keys = entries.flatMap(({ key }) => (key ? { at: key.at, type: typeOf(key) } : []))
  const values = entries.map(({ value, isOptional }) => ({
    at: value.at,
    type: isOptional ? contentOf(typeOf(value)) : typeOf(value),
  }))
  for (const [first, ...rest] of [keys, values]) {
    const odd = first && rest.find(({ type }) => !isSameType(type, first.type))
    if (odd)
      throw new CompileError(
        `expected type '${typeText(first.type)}' but found '${typeText(odd.type)}'`,
        odd.at,
      )
  }
}

function checkTemplate({ typeOf }: Checked, { operands: [template, list], at }: Call): void {
  if (template?.kind !== 'literal' || list?.kind !== 'list') return
  const [text, count] = [String(template.value), list.entries.length]
  const objection = templateObjection(
    text,
    list.entries.map(({ value }) => typeOf(value).name),
  )
  if (objection) throw new CompileError(objection, at)
  if (clauseCount(text) < count)
    throw new CompileError(
      `too many arguments supplied to string.format (expected ${clauseCount(text)}, got ${count})`,
      at,
    )
}

/** The value of a literal, or of conversions of one, which the server works out beforehand. */
function constantOf(checked: Checked, expr: Expr): Value | undefined {
  if (expr.kind === 'literal') return expr.value
  if (expr.kind !== 'call' || !CONVERSIONS.includes(expr.name) || !expr.operands[0]) return undefined
  const operand = constantOf(checked, expr.operands[0])
  try {
    return operand === undefined ? undefined : checked.overloadsOf(expr)[0]?.run(operand)
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown
    const isTime = expr.name === 'duration' || expr.name === 'timestamp'
    throw new CompileError(isTime ? `invalid ${expr.name} argument` : thrown.message, expr.operands[0].at)
  }
}

function checkPatterns({ name, isMethod, operands }: Call): void {
  // Of `matches(text, pattern)`, the server takes both for patterns.
  for (const operand of operands.slice(isMethod ? 1 : 0, 2)) {
    if (operand.kind === 'literal' && typeof compilePattern(String(operand.value)) === 'string')
      throw new CompileError(`invalid ${name} argument`, operand.at)
  }
}

/** Refuses literals that are bound to fail, and lists and maps of mixed types, except as arguments of `format`. */
export function checkLiterals(checked: Checked, expr: Expr = checked.root, mayMix = false): void {
  const name = expr.kind === 'call' ? expr.name : ''
  for (const child of childrenOf(expr)) checkLiterals(checked, child, mayMix || name === 'format')
  if ('entries' in expr && !mayMix) checkUniform(checked, expr)
  if (expr.kind !== 'call') return
  constantOf(checked, expr)
  if (name === 'format') checkTemplate(checked, expr)
  if (name === 'matches' || name === 'find' || name === 'findAll') checkPatterns(expr)
}
