import type { Checked } from './check.js'
import { ROUND_COSTS } from './evaluate.js'
import { type Extent, fullName } from './model/overload.js'
import { DURATION, DYN, OPTIONAL, TIMESTAMP, type Type, contentOf } from './model/types.js'
import { Opaque, sizeOf } from './model/values.js'
import type { Call, Collection, Expr, Loop, Select } from './syntax/tree.js'

// The worst case that the server works out before it accepts a rule. Where that is loose, so is this.

const UNBOUNDED = 2 ** 64
const FIXED_SIZE = ['bool', 'int', 'uint', 'double', DURATION, TIMESTAMP]
/** What `==` costs for the types of Kubernetes' libraries. For `!=`, the server knows no bound. */
const EQUALITY_COSTS: ReadonlyMap<string, number> = new Map([
  ...['ip', 'cidr', 'quantity', 'semver'].map((name) => [fullName(name), 1] as const),
  [fullName('format'), 7],
])

interface Estimate {
  readonly cost: number
  /** An upper bound that follows from the expression. */
  readonly size?: number
  readonly least?: number
  /** The declared type that the value is read from, which may bound its size too. */
  readonly source?: Type
  /** Bounds for the parts of a list or map that the expression builds. */
  readonly parts?: { readonly key: number; readonly value: number }
}

type Scope = ReadonlyMap<string, Estimate>

const isFixedSize = (type: Type): boolean =>
  type.name === OPTIONAL ? isFixedSize(contentOf(type)) : FIXED_SIZE.includes(type.name)

const widest = (left: Estimate['parts'], right: Estimate['parts']): Estimate['parts'] =>
  left && right && { key: Math.max(left.key, right.key), value: Math.max(left.value, right.value) }

const total = (estimates: readonly Estimate[]): number => estimates.reduce((sum, { cost }) => sum + cost, 0)

class Estimator {
  constructor(
    private readonly checked: Checked,
    private readonly self: Type,
  ) {}

  of(expr: Expr, scope: Scope): Estimate {
    const estimate = this.unsized(expr, scope)
    if (estimate.size !== undefined) return estimate
    const size = estimate.source?.maxSize ?? (isFixedSize(this.checked.typeOf(expr)) ? 1 : undefined)
    return { ...estimate, size }
  }

  /** A path into a computed value loses its first step, and goes on from `self`, as it does on the server. */
  private step({ source }: Estimate, into: (type: Type) => Type | undefined): Type {
    return source ? (into(source) ?? DYN) : this.self
  }

  private content(whole: Estimate): Type {
    return this.step(whole, ({ parameters }) => parameters.at(-1))
  }

  private unsized(expr: Expr, scope: Scope): Estimate {
    switch (expr.kind) {
      case 'literal': {
        const { value } = expr
        if (value instanceof Opaque && value.type === 'type') return { cost: 1, source: this.self }
        const size = typeof value === 'string' ? [...value].length : sizeOf(value)
        return { cost: 0, size, least: size }
      }
      case 'name':
        return { ...(scope.get(expr.name) ?? { source: this.self }), cost: 1 }
      case 'select':
        return this.select(expr, scope)
      case 'call':
        return this.call(expr, scope)
      case 'loop':
        return this.loop(expr, scope)
      case 'message':
        return { cost: 0 }
      default:
        return this.collection(expr, scope)
    }
  }

  private select({ operand, field, mode }: Select, scope: Scope): Estimate {
    const whole = this.of(operand, scope)
    if (mode !== 'value') return { cost: whole.cost + (mode === 'optional' ? 1 : 0) }
    const { name, fields } = this.checked.typeOf(operand)
    return {
      cost: whole.cost + (fields || name === 'map' ? 1 : 0),
      source: this.step(whole, (type) => type.fields?.get(field)),
    }
  }

  private collection({ kind, entries }: Collection, scope: Scope): Estimate {
    const keys = entries.flatMap(({ key }) => (key ? this.of(key, scope) : []))
    const values = entries.map(({ value }) => this.of(value, scope))
    const largest = (estimates: readonly Estimate[]): number =>
      estimates.reduce((most, { size = UNBOUNDED }) => Math.max(most, size), 0)
    return {
      cost: (kind === 'list' ? 10 : 30) + total(keys) + total(values),
      size: entries.length,
      parts: { key: kind === 'list' ? 1 : largest(keys), value: largest(values) },
    }
  }

  private extent(expr: Expr | undefined, estimate: Estimate | undefined): Extent {
    if (!expr || !estimate) return { size: 0, least: 0 }
    const { size = UNBOUNDED, least = 0, source } = estimate
    const type = this.checked.typeOf(expr)
    const holdsText = type.name === 'list' && ['string', 'bytes'].includes(contentOf(type).name)
    const itemSize = holdsText ? ((source && this.content(estimate).maxSize) ?? UNBOUNDED) : undefined
    return { size, least, itemSize, literal: expr.kind === 'literal' ? expr.value : undefined }
  }

  private call(call: Call, scope: Scope): Estimate {
    const { name, operands } = call
    const estimates = operands.map((operand) => this.of(operand, scope))
    const [first = { cost: 0 }, second = { cost: 0 }, third = { cost: 0 }] = estimates
    if (name === 'dyn') return { ...first, cost: first.cost + 1, source: undefined }
    if (name === '_[_]' && this.checked.overloadsOf(call)[0]?.result.name !== OPTIONAL)
      return { cost: total(estimates) + 1, size: first.parts?.value, source: this.content(first) }
    const fixedCost =
      name === '_==_' && operands[0] && EQUALITY_COSTS.get(this.checked.typeOf(operands[0]).name)
    if (fixedCost) return { cost: total(estimates) + fixedCost }
    const extents = [0, 1, 2].map((index) => this.extent(operands[index], estimates[index])) as [
      Extent,
      Extent,
      Extent,
    ]
    // Of two URLs, the server looks only at the second.
    if (name === '_==_' && operands[0] && this.checked.typeOf(operands[0]).name === fullName('url'))
      extents.fill(this.extent(operands[1], { cost: 0, size: second.size ?? 1 }))
    const overloads = this.checked.overloadsOf(call)
    const sizes = overloads.flatMap(({ size }) => size?.(...extents) ?? [])
    const size = sizes.length > 0 ? Math.min(UNBOUNDED, Math.max(...sizes)) : undefined
    if (name === '_?_:_')
      return {
        cost: first.cost + Math.max(second.cost, third.cost),
        size,
        parts: widest(second.parts, third.parts),
      }
    const cost = total(estimates) + Math.max(...overloads.map((overload) => overload.cost?.(...extents) ?? 1))
    return { cost, size, parts: name === '_+_' ? widest(first.parts, second.parts) : undefined }
  }

  private variablesOf({ variables, range: expr }: Loop, range: Estimate): readonly Estimate[] {
    const isList = this.checked.typeOf(expr).name === 'list'
    const variable = (source: Type, size: number | undefined): Estimate => ({
      cost: 1,
      source,
      size: source.maxSize ?? size,
    })
    const value = variable(this.content(range), range.parts?.value)
    const key = variable(
      this.step(range, ({ name, parameters }) => (name === 'map' && !isList ? parameters[0] : undefined)),
      range.parts?.key,
    )
    return isList && variables.length === 1 ? [value] : [key, value]
  }

  private loop(loop: Loop, outer: Scope): Estimate {
    const { yields, variables } = loop
    const range = this.of(loop.range, outer)
    const isOptional = yields === 'optional' || yields === 'flatOptional'
    const bound = isOptional ? [] : this.variablesOf(loop, range)
    const scope = new Map([
      ...outer,
      ...variables.map((name, index) => [name, bound[index] ?? { cost: 1 }] as const),
    ])
    const body = this.of(loop.body, scope)
    if (isOptional) return { cost: 2 * range.cost + body.cost + (yields === 'optional' ? 13 : 12) }
    const { size = UNBOUNDED } = range
    const cost =
      range.cost +
      size * (ROUND_COSTS[yields] + body.cost + (loop.filter ? this.of(loop.filter, scope).cost : 0))
    if (yields === 'list') return { cost: cost + 11, size, parts: { key: 1, value: body.size ?? UNBOUNDED } }
    if (yields === 'map' || yields === 'entries') return { cost: cost + 31, size }
    return { cost: cost + (yields === 'one' ? 2 : 1) }
  }
}

/** The most that an expression can cost, where every variable has the type `self`. */
export const estimateCost = (checked: Checked, self: Type): number =>
  new Estimator(checked, self).of(checked.root, new Map()).cost
