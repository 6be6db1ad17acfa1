import { type Fields, isFields, own } from '../../objects/json/fields.js'
import { type FieldPath, hasChildren } from './steps.js'

/** Nothing is left of a node without steps, and a node with only `.` is written as an empty one. */
function nodeOf(steps: readonly (readonly [string, unknown])[]): Fields | undefined {
  const node = Object.fromEntries(steps.filter(([, child]) => child !== undefined))
  return hasChildren(node) ? node : '.' in node ? {} : undefined
}

/** A set without another's fields, and without the maps and items that hold them. Undefined if that is all. */
export function withoutFields(set: Fields, taken: Fields): Fields | undefined {
  const steps = Object.entries(set).filter(([step]) => step !== '.')
  return nodeOf(
    steps.map(([step, child]) => {
      const takenChild = own(taken, step)
      return [step, isFields(child) && isFields(takenChild) ? withoutFields(child, takenChild) : child]
    }),
  )
}

/** A set without a field and all that is in it. Undefined if that is all. */
export function withoutPath(set: Fields, [step, ...rest]: FieldPath): Fields | undefined {
  if (step === undefined) return undefined
  const child = own(set, step)
  return isFields(child) ? nodeOf(Object.entries({ ...set, [step]: withoutPath(child, rest) })) : set
}

export function withPath(set: Fields | undefined, [step, ...rest]: FieldPath): Fields {
  if (step === undefined) return hasChildren(set) ? { '.': {}, ...set } : {}
  const child = own(set, step)
  const self = set && !hasChildren(set) && { '.': {} }
  return { ...self, ...set, [step]: withPath(isFields(child) ? child : undefined, rest) }
}
