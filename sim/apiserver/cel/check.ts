import { overloadsOf } from './library/functions.js'
import { type Overload, fullName } from './model/overload.js'
import {
  BOOL,
  Bindings,
  DURATION,
  DYN,
  INT,
  OPTIONAL,
  TIMESTAMP,
  type Type,
  contentOf,
  isSameType,
  moreGeneral,
  typeNamed,
  typeText,
} from './model/types.js'
import { Unevaluable, typeNameOf, typeValue } from './model/values.js'
import { RESERVED } from './syntax/parse.js'
import { CompileError } from './syntax/tokens.js'
import { type Call, type Collection, type Expr, type Loop, type Select, dottedName } from './syntax/tree.js'

/** A tree whose names are resolved, with what was learned about its nodes. */
export interface Checked {
  readonly root: Expr
  typeOf(expr: Expr): Type
  /** The overloads that fit a call. There are several if an operand is `dyn`. */
  overloadsOf(call: Call): readonly Overload[]
  /** The declared variables that the expression reads. */
  readonly used: ReadonlySet<string>
}

type Scope = ReadonlyMap<string, Type>

const TYPE_NAMES: ReadonlySet<string> = new Set([
  ...'bool int uint double string bytes list map null_type type'.split(' '),
  ...[DURATION, TIMESTAMP, OPTIONAL, fullName('ip'), fullName('cidr')],
])

/** A type can double with each call. */
const MAX_TYPE_SIZE = 1000
const sizeOf = ({ parameters }: Type): number => parameters.reduce((sum, each) => sum + sizeOf(each), 1)

const newVariable = (): Type => typeNamed('var')

/** A signature's types, with new variables for `A` and `B`. */
function instantiated(type: Type, variables: Readonly<Record<string, Type>>): Type {
  const parameters = type.parameters.map((each) => instantiated(each, variables))
  return variables[type.name] ?? { ...type, parameters }
}

const undeclared = (name: string, at: number): CompileError =>
  new CompileError(`undeclared reference to '${name}' (in container '')`, at)

class Checker {
  readonly bindings = new Bindings()
  readonly types = new Map<Expr, Type>()
  readonly overloads = new Map<Expr, readonly Overload[]>()
  readonly used = new Set<string>()

  constructor(private readonly declared: Scope) {}

  check(expr: Expr, locals: Scope): Expr {
    const [checked, type] = this.infer(expr, locals)
    if (sizeOf(this.bindings.resolve(type)) > MAX_TYPE_SIZE) throw new Unevaluable('its types are too large')
    this.types.set(checked, type)
    return checked
  }

  private typeOf(expr: Expr): Type {
    return this.bindings.resolve(this.types.get(expr) ?? DYN)
  }

  private demand(expr: Expr, wanted: Type): void {
    if (this.bindings.unify([this.typeOf(expr)], [wanted])) return
    throw new CompileError(
      `expected type '${typeText(wanted)}' but found '${typeText(this.typeOf(expr))}'`,
      expr.at,
    )
  }

  /** The type inside an expression that has to be an optional. */
  private unwrapped(expr: Expr): Type {
    this.demand(expr, typeNamed(OPTIONAL, DYN))
    return contentOf(this.typeOf(expr))
  }

  private infer(expr: Expr, locals: Scope): readonly [Expr, Type] {
    const name = dottedName(expr) ?? ''
    if (TYPE_NAMES.has(name) && !locals.has(name))
      return [{ kind: 'literal', value: typeValue(name), at: expr.at }, typeNamed('type', typeNamed(name))]
    if (/^google\.protobuf\./.test(expr.kind === 'message' ? expr.name : name))
      throw new Unevaluable('Protocol Buffers messages are not modelled')
    switch (expr.kind) {
      case 'literal':
        return [expr, typeNamed(typeNameOf(expr.value))]
      case 'name': {
        const type = locals.get(name) ?? this.declared.get(name)
        if (!type) throw undeclared(name, expr.at)
        if (!locals.has(name)) this.used.add(name)
        return [expr, type]
      }
      case 'select':
        return this.select(expr, locals)
      case 'call':
        return this.call(expr, locals)
      case 'loop':
        return this.loop(expr, locals)
      case 'message':
        throw undeclared(expr.name, expr.at)
      default:
        return this.collection(expr, locals)
    }
  }

  private select(expr: Select, locals: Scope): readonly [Expr, Type] {
    const { field, mode, at } = expr
    const operand = this.check(expr.operand, locals)
    const outer = this.typeOf(operand)
    const target = outer.name === OPTIONAL ? contentOf(outer) : outer
    if (target.name === 'var') this.bindings.unify([DYN], [target])
    if (!target.fields && !['map', 'dyn', 'var'].includes(target.name))
      throw new CompileError(`type '${typeText(target)}' does not support field selection`, at)
    const type = target.fields
      ? target.fields.get(RESERVED.has(field) ? `__${field}__` : field)
      : contentOf(target)
    if (!type) throw new CompileError(`undefined field '${field}'`, at)
    const isOptional = mode === 'optional' || outer !== target
    return [{ ...expr, operand }, mode === 'presence' ? BOOL : isOptional ? typeNamed(OPTIONAL, type) : type]
  }

  private call(written: Call, locals: Scope): readonly [Expr, Type] {
    const [target, ...rest] = written.operands
    const qualified = written.isMethod && target ? `${dottedName(target)}.${written.name}` : ''
    const named =
      qualified && overloadsOf(qualified).length > 0
        ? { ...written, name: qualified, isMethod: false, operands: rest }
        : written
    const call = { ...named, operands: named.operands.map((operand) => this.check(operand, locals)) }
    const { name, isMethod, operands, at } = call
    if (overloadsOf(name).length === 0) throw undeclared(name, at)
    if (name === '_&&_' || name === '_||_') for (const operand of operands) this.demand(operand, BOOL)
    const actual = operands.map((operand) => this.typeOf(operand))
    const results: Type[] = []
    const fitting = overloadsOf(name).filter((overload) => {
      const variables = { A: newVariable(), B: newVariable() }
      const wanted = overload.parameters.map((each) => instantiated(each, variables))
      if (overload.isMethod !== isMethod || !this.bindings.unify(actual, wanted)) return false
      return results.push(this.bindings.resolve(instantiated(overload.result, variables)))
    })
    const [result] = results
    if (!result) {
      const texts = actual.map((type) => typeText(this.bindings.resolve(type, DYN)))
      const signature = `${isMethod ? `${texts.shift()}.` : ''}(${texts.join(', ')})`
      throw new CompileError(`found no matching overload for '${name}' applied to '${signature}'`, at)
    }
    this.overloads.set(call, fitting)
    return [call, results.every((each) => isSameType(each, result)) ? result : DYN]
  }

  private collection(expr: Collection, locals: Scope): readonly [Expr, Type] {
    const entries = expr.entries.map(({ key, value, isOptional }) => ({
      key: key && this.check(key, locals),
      value: this.check(value, locals),
      isOptional,
    }))
    const common = (types: readonly Type[]): Type =>
      types.reduce(
        (left, right) => (this.bindings.unify([left], [right]) ? moreGeneral(left, right) : DYN),
        types[0] ?? newVariable(),
      )
    const values = common(
      entries.map(({ value, isOptional }) => (isOptional ? this.unwrapped(value) : this.typeOf(value))),
    )
    const keys =
      expr.kind === 'map' ? [common(entries.flatMap(({ key }) => (key ? this.typeOf(key) : [])))] : []
    return [{ ...expr, entries }, typeNamed(expr.kind, ...keys, values)]
  }

  /** The types of a loop's variables. */
  private partsOf({ yields, variables }: Loop, range: Expr): readonly Type[] {
    if (yields === 'optional' || yields === 'flatOptional') return [this.unwrapped(range)]
    const type = this.typeOf(range)
    if (type.name === 'list') return variables.length === 1 ? type.parameters : [INT, ...type.parameters]
    if (type.name === 'map') return type.parameters
    if (type.name === 'var') this.bindings.unify([DYN], [type])
    if (type.name === 'var' || type.name === 'dyn') return []
    const message = `expression of type '${typeText(type)}' cannot be range of a comprehension (must be list, map, or dynamic)`
    throw new CompileError(message, range.at)
  }

  private loop(expr: Loop, outer: Scope): readonly [Expr, Type] {
    const range = this.check(expr.range, outer)
    const parts = this.partsOf(expr, range)
    const locals = new Map([
      ...outer,
      ...expr.variables.map((name, index) => [name, parts[index] ?? DYN] as const),
    ])
    const filter = expr.filter && this.check(expr.filter, locals)
    if (filter) this.demand(filter, BOOL)
    const body = this.check(expr.body, locals)
    const [loop, type] = [{ ...expr, range, filter, body }, this.typeOf(body)]
    if (expr.yields === 'list') return [loop, typeNamed('list', type)]
    if (expr.yields === 'map') return [loop, typeNamed('map', parts[0] ?? DYN, type)]
    if (expr.yields === 'optional') return [loop, typeNamed(OPTIONAL, type)]
    const wanted =
      expr.yields === 'entries'
        ? typeNamed('map', newVariable(), newVariable())
        : expr.yields === 'flatOptional'
          ? typeNamed(OPTIONAL, newVariable())
          : BOOL
    this.demand(body, wanted)
    return [loop, wanted]
  }
}

/** Works out the type of every node. Throws a `CompileError`, or `Unevaluable`. */
export function check(expr: Expr, variables: Scope): Checked {
  const checker = new Checker(variables)
  const { types, bindings, overloads, used } = checker
  return {
    root: checker.check(expr, new Map()),
    typeOf: (node) => bindings.resolve(types.get(node) ?? DYN, DYN),
    overloadsOf: (call) => overloads.get(call) ?? [],
    used,
  }
}
