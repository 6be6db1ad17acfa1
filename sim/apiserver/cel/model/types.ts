/** A static type. `A` and `B` in a signature are type variables, which become `var` when a call is checked. */
export interface Type {
  readonly name: string
  readonly parameters: readonly Type[]
  /** An object's fields. Two object types are the same only if they share this map. */
  readonly fields?: ReadonlyMap<string, Type>
  /** The most items or bytes that a variable of this type holds, for the estimate of cost. */
  readonly maxSize?: number
}

export const typeNamed = (name: string, ...parameters: Type[]): Type => ({ name, parameters })

export const DYN: Type = typeNamed('dyn')
export const BOOL: Type = typeNamed('bool')
export const INT: Type = typeNamed('int')
export const STRING: Type = typeNamed('string')
export const DURATION = 'google.protobuf.Duration'
export const TIMESTAMP = 'google.protobuf.Timestamp'
export const OPTIONAL = 'optional_type'

/** The type of a list's items, a map's values or an optional's content. */
export const contentOf = ({ parameters }: Type): Type => parameters.at(-1) ?? DYN

export function typeText({ name, parameters }: Type): string {
  const short =
    name === DURATION ? 'duration' : name === TIMESTAMP ? 'timestamp' : name === 'null_type' ? 'null' : name
  return parameters.length > 0 ? `${short}(${parameters.map(typeText).join(', ')})` : short
}

const isSameKind = (left: Type, right: Type): boolean =>
  left.name === right.name && left.fields === right.fields

export const isSameType = (left: Type, right: Type): boolean =>
  left.name === 'var'
    ? left === right
    : isSameKind(left, right) &&
      left.parameters.every((each, index) => isSameType(each, right.parameters[index] ?? DYN))

const isOpen = ({ name }: Type): boolean => name === 'dyn' || name === 'var'

function isAsGeneral(left: Type, right: Type): boolean {
  if (isOpen(left) || isOpen(right)) return isOpen(left)
  return (
    isSameKind(left, right) &&
    left.parameters.every((each, index) => isAsGeneral(each, right.parameters[index] ?? DYN))
  )
}

export const moreGeneral = (left: Type, right: Type): Type => (isAsGeneral(left, right) ? left : right)

const NEVER_NULL = ['bool', 'int', 'uint', 'double', 'string', 'bytes', 'list', 'map', 'type']

/** What the type variables of one expression stand for. */
export class Bindings {
  private readonly bound = new Map<Type, Type>()
  private undo: [Type, Type | undefined][] = []

  /** Makes each actual type fit its wanted one, or binds nothing. */
  unify(actual: readonly Type[], wanted: readonly Type[]): boolean {
    this.undo = []
    if (this.fitAll(actual, wanted)) return true
    for (const [variable, earlier] of this.undo.reverse())
      if (earlier) this.bound.set(variable, earlier)
      else this.bound.delete(variable)
    return false
  }

  /** A variable that is still free becomes `free`, if that is given. */
  resolve(type: Type, free?: Type): Type {
    const known = this.bound.get(type)
    if (known) return this.resolve(known, free)
    if (type.name === 'var') return free ?? type
    if (type.parameters.length === 0) return type
    return { ...type, parameters: type.parameters.map((each) => this.resolve(each, free)) }
  }

  private fitAll(actual: readonly Type[], wanted: readonly Type[]): boolean {
    return (
      actual.length === wanted.length && actual.every((each, index) => this.fit(each, wanted[index] ?? DYN))
    )
  }

  private fit(actual: Type, wanted: Type): boolean {
    if (wanted.name === 'var') {
      if (this.bind(wanted, actual)) return true
      if (this.bound.has(wanted)) return false
    }
    if (actual.name === 'var') return this.bind(actual, wanted)
    if (actual.name === 'dyn' || wanted.name === 'dyn') return true
    if (actual.name === 'null_type') return !NEVER_NULL.includes(wanted.name)
    if (wanted.name === 'null_type') return !NEVER_NULL.includes(actual.name)
    return (
      isSameKind(actual, wanted) &&
      (actual.name === 'type' || this.fitAll(actual.parameters, wanted.parameters))
    )
  }

  private bind(variable: Type, type: Type): boolean {
    const known = this.bound.get(variable)
    if (type === variable || (known && isSameType(type, known))) return true
    if (known && !this.fit(type, known)) return false
    const next = known ? moreGeneral(type, known) : type
    if (this.mentions(next, variable)) return known !== undefined
    this.undo.push([variable, known])
    this.bound.set(variable, next)
    return true
  }

  private mentions(type: Type, variable: Type): boolean {
    const known = this.bound.get(type)
    return (
      type === variable || (known ? [known] : type.parameters).some((each) => this.mentions(each, variable))
    )
  }
}
