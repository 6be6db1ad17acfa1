import type { Checked } from './check.js'
import { contentOfOptional } from './library/collections.js'
import { optionalPart, partOf, requiredPart } from './library/operators.js'
import { fromJson } from './model/json.js'
import type { Extent, Overload } from './model/overload.js'
import { type Type, contentOf } from './model/types.js'
import {
  BuiltList,
  BuiltMap,
  Composite,
  List,
  Mapping,
  Optional,
  Unevaluable,
  type Value,
  anyPasses,
  fail,
  noOverload,
  sizeOf,
  typeNameOf,
  weightOf,
} from './model/values.js'
import type { Call, Collection, Expr, Loop, Select } from './syntax/tree.js'

/** The server's limit for one evaluation. */
export const COST_LIMIT = 1_000_000
/** Some steps cost little however large their values are, so the simulator limits its own work as well. */
const WORK_LIMIT = 50_000_000

/** Thrown once an evaluation has spent its limit. */
export const OVER_COST_LIMIT: unique symbol = Symbol('over the cost limit')

/** What each round of a loop costs besides its filter and body. */
export const ROUND_COSTS: Readonly<Record<Loop['yields'], number>> = {
  all: 3,
  exists: 4,
  one: 2,
  list: 12,
  map: 3,
  entries: 2,
  optional: 0,
  flatOptional: 0,
}

function fits(value: Value, type: Type): boolean {
  if (type.name === 'A' || type.name === 'B' || type.name === 'dyn') return true
  if (typeNameOf(value) !== type.name) return false
  return !(value instanceof List) || value.size === 0 || fits(value.at(0), contentOf(type))
}

const extentOf = (value: Value | undefined): Extent => {
  const size = value === undefined ? 0 : sizeOf(value)
  return { size, least: size }
}

const asBool = (value: Value): boolean => (typeof value === 'boolean' ? value : noOverload())

const reaches = <Subject>(
  decisive: boolean,
  subjects: Iterable<Subject>,
  test: (subject: Subject) => Value,
): boolean => anyPasses(subjects, (subject) => asBool(test(subject)) === decisive)

/** One run of an expression. A failure is thrown as a `Failure`. */
export class Evaluation {
  cost = 0
  private work = 0
  private readonly scope: Map<string, Value | undefined>

  constructor(
    private readonly checked: Checked,
    variables: Readonly<Record<string, Value | undefined>>,
  ) {
    this.scope = new Map(Object.entries(variables))
  }

  valueOf(expr: Expr): Value {
    this.spend(0, 1)
    switch (expr.kind) {
      case 'literal':
        return expr.value
      case 'name': {
        const value = this.scope.get(expr.name)
        this.spend(1)
        return value === undefined ? fail(`no such attribute(s): ${expr.name}`) : this.atStartOfPath(value)
      }
      case 'select':
        return this.select(expr)
      case 'call':
        return this.call(expr)
      case 'loop':
        return this.weighed(this.loop(expr))
      case 'message':
        return noOverload()
      default:
        return this.weighed(this.collection(expr))
    }
  }

  private spend(cost: number, work = 0): void {
    if ((this.cost += cost) > COST_LIMIT) throw OVER_COST_LIMIT
    if ((this.work += work) > WORK_LIMIT)
      throw new Unevaluable('it handles more data than the simulator allows')
  }

  private weighed(value: Value): Value {
    this.spend(0, weightOf(value))
    return value
  }

  /** On the server, an optional loses its schema when a path starts from it, as each use of an optional `oldSelf` does. */
  private atStartOfPath(value: Value): Value {
    const json = value instanceof Optional && value.value instanceof Composite ? value.value.json : undefined
    return json === undefined ? value : this.weighed(new Optional(fromJson(json)))
  }

  private wholeOf(operand: Expr): Value {
    const isStep = operand.kind === 'select' || (operand.kind === 'call' && operand.name.startsWith('_['))
    return isStep ? this.valueOf(operand) : this.atStartOfPath(this.valueOf(operand))
  }

  private select({ operand, field, mode }: Select): Value {
    const whole = this.wholeOf(operand)
    if (mode === 'presence') {
      const content = whole instanceof Optional ? whole.value : whole
      return content !== undefined && partOf(content, field) !== undefined
    }
    this.spend(1)
    return (mode === 'optional' ? optionalPart : requiredPart)(whole, field)
  }

  private collection({ kind, entries }: Collection): Value {
    const pairs = entries.flatMap(({ key, value, isOptional }) => {
      const [name, written] = [key ? this.valueOf(key) : null, this.valueOf(value)]
      const content = isOptional ? contentOfOptional(written) : written
      return content === undefined ? [] : [[name, content] as const]
    })
    if (entries.some(({ value }) => value.kind !== 'literal')) this.spend(kind === 'list' ? 10 : 30)
    return kind === 'list' ? new BuiltList(pairs.map(([, value]) => value)) : new BuiltMap(pairs)
  }

  private call(call: Call): Value {
    const { name, operands } = call
    const [first, second, third] = operands as [Expr, Expr, Expr]
    if (name === '_&&_') return !reaches(false, operands, (operand) => this.valueOf(operand))
    if (name === '_||_') return reaches(true, operands, (operand) => this.valueOf(operand))
    if (name === '_?_:_') return this.valueOf(asBool(this.valueOf(first)) ? second : third)
    if (name === 'or' || name === 'orValue') {
      const target = this.valueOf(first)
      if (!(target instanceof Optional)) return target
      return target.value === undefined ? this.valueOf(second) : name === 'or' ? target : target.value
    }
    const values = operands.map((operand) =>
      operand === first && name.startsWith('_[') ? this.wholeOf(operand) : this.valueOf(operand),
    )
    const { cost, run } = this.overloadFor(call, values)
    // The server looks into a list of literals as into a set.
    const isLookUp =
      name === '@in' &&
      second.kind === 'list' &&
      second.entries.every(({ value }) => value.kind === 'literal')
    if (cost && !isLookUp) this.spend(cost(extentOf(values[0]), extentOf(values[1]), extentOf(values[2])))
    else if (!isLookUp) this.spend(1)
    for (const value of values) if (cost || typeof value === 'string') this.weighed(value)
    return run(...values)
  }

  private overloadFor(call: Call, values: readonly Value[]): Overload {
    const overloads = this.checked.overloadsOf(call)
    const { name } = call
    const isOperator = /^[_@]|_$/.test(name)
    const overload = name.startsWith('_[')
      ? overloads[0]
      : overloads.find(({ parameters }) =>
          parameters.every((type, index) => fits(values[index] ?? null, type)),
        )
    return (
      overload ??
      (isOperator ? noOverload() : fail(`no such overload: ${name}(${values.map(typeNameOf).join(', ')})`))
    )
  }

  /** Binds the loop's variables to each part that passes its filter, and gives that part's index or key. */
  private *rounds({ variables: [first = '', second], filter, yields }: Loop, range: Value): Iterable<Value> {
    if (!(range instanceof List || range instanceof Mapping))
      return fail(`got '${typeNameOf(range)}', expected iterable type`)
    const keys = range instanceof Mapping ? range.keys() : undefined
    this.spend(0, keys?.length)
    for (let index = 0; index < (keys?.length ?? range.size); index++) {
      const key = keys ? (keys[index] ?? null) : BigInt(index)
      this.scope.set(first, keys || second ? key : partOf(range, key))
      if (second) this.scope.set(second, partOf(range, key))
      const passes = !filter || asBool(this.valueOf(filter))
      this.spend(passes ? ROUND_COSTS[yields] : 1)
      if (passes) yield key
    }
  }

  private loop(loop: Loop): Value {
    const range = this.valueOf(loop.range)
    const shadowed = loop.variables.map((name) => [name, this.scope.get(name)] as const)
    try {
      return this.gather(loop, range)
    } finally {
      for (const [name, value] of shadowed) this.scope.set(name, value)
    }
  }

  private gather(loop: Loop, range: Value): Value {
    const { yields, variables } = loop
    const body = (): Value => this.valueOf(loop.body)
    if (yields === 'optional' || yields === 'flatOptional') {
      const content = contentOfOptional(range)
      this.scope.set(variables[0] ?? '', content)
      return content === undefined ? range : yields === 'optional' ? new Optional(body()) : body()
    }
    const rounds = this.rounds(loop, range)
    if (yields === 'all') return !reaches(false, rounds, body)
    if (yields === 'exists') return reaches(true, rounds, body)
    if (yields === 'one') return Array.from(rounds, body).filter(asBool).length === 1
    if (yields === 'list') return new BuiltList(Array.from(rounds, body))
    if (yields === 'map') return new BuiltMap(Array.from(rounds, (key) => [key, body()]))
    return merged(Array.from(rounds, () => this.weighed(body())))
  }
}

function merged(maps: readonly Value[]): Mapping {
  const entries = maps.flatMap((map) =>
    map instanceof Mapping ? map.keys().map((key) => [key, map.get(key) ?? null] as const) : noOverload(),
  )
  const result = new BuiltMap(entries)
  return result.size === entries.length ? result : fail('insert failed: a key already exists')
}
