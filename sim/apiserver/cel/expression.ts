import { type Checked, check } from './check.js'
import { estimateCost } from './estimate.js'
import { COST_LIMIT, Evaluation, OVER_COST_LIMIT } from './evaluate.js'
import { checkLiterals } from './literals.js'
import type { Type } from './model/types.js'
import { Failure, Panic, Unevaluable, type Value } from './model/values.js'
import { parse } from './syntax/parse.js'
import { CompileError } from './syntax/tokens.js'

/** A real server would have an answer. The caller must say that this one has none. */
interface NoAnswer {
  readonly kind: 'unevaluable'
  readonly reason: string
}

export type Outcome = { readonly cost: number } & (
  | { readonly kind: 'value'; readonly value: Value }
  | { readonly kind: 'failed'; readonly message: string }
  | { readonly kind: 'tooCostly' }
  | NoAnswer
)

export interface Expression {
  readonly kind: 'compiled'
  readonly type: Type
  /** The variables that it reads. */
  readonly used: ReadonlySet<string>
  /** The server's estimate of the worst case, if every variable is bounded as `type` is. */
  estimateCost(type: Type): number
  evaluate(variables: Readonly<Record<string, Value | undefined>>): Outcome
}

export type Compilation = Expression | NoAnswer | { readonly kind: 'refused'; readonly message: string }

function evaluate(checked: Checked, variables: Readonly<Record<string, Value | undefined>>): Outcome {
  const evaluation = new Evaluation(checked, variables)
  try {
    const value = evaluation.valueOf(checked.root)
    return { kind: 'value', value, cost: evaluation.cost }
  } catch (thrown) {
    const { cost } = evaluation
    if (thrown instanceof Failure || thrown instanceof Panic)
      return { kind: 'failed', message: thrown.message, cost }
    if (thrown instanceof Unevaluable) return { kind: 'unevaluable', reason: thrown.reason, cost }
    if (thrown === OVER_COST_LIMIT) return { kind: 'tooCostly', cost: COST_LIMIT }
    throw thrown
  }
}

/** The line of the fault, with a mark under its place. */
function located(source: string, { message, at }: CompileError): string {
  const before = source.slice(0, at).split('\n')
  const column = [...(before.at(-1) ?? '')].length
  const line = source.split('\n')[before.length - 1]
  return `ERROR: <input>:${before.length}:${column + 1}: ${message}\n | ${line}\n | ${'.'.repeat(column)}^`
}

/** Compiles CEL with the functions and the checks of Kubernetes 1.34. */
export function compileExpression(source: string, variables: Readonly<Record<string, Type>>): Compilation {
  try {
    const checked = check(parse(source), new Map(Object.entries(variables)))
    checkLiterals(checked)
    return {
      kind: 'compiled',
      type: checked.typeOf(checked.root),
      used: checked.used,
      estimateCost: (type) => estimateCost(checked, type),
      evaluate: (values) => evaluate(checked, values),
    }
  } catch (thrown) {
    if (thrown instanceof CompileError) return { kind: 'refused', message: located(source, thrown) }
    if (thrown instanceof Unevaluable) return { kind: 'unevaluable', reason: thrown.reason }
    throw thrown
  }
}
