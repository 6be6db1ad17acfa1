import { compareText, type Fields, isFields, own, valueAt, isContainer } from '../objects/json/fields.js'
import { parseJson, stringifyJson, withRoundedIntegers } from '../objects/json/json-text.js'
import { isLargeInteger } from '../objects/json/large-integer.js'
import { isDroppable } from './values.js'

// A field set, as in `managedFields`, is a tree of `f:name`, `k:{key fields}` and `v:value` steps.

interface Walk {
  /** The other managers' field sets. */
  readonly others: readonly Fields[]
  readonly path: string[]
}

const hasChildren = (node: unknown): boolean =>
  isFields(node) && Object.keys(node).some((step) => step !== '.')

const othersHere = ({ others, path }: Walk): unknown[] =>
  others.map((fields) => valueAt(fields, ...path)).filter(isFields)

/**
 * Servers escape JSON in different ways, so steps are compared as values. They also round the large
 * integers in them whenever another manager writes, so both sides are compared rounded.
 */
function parseStep(step: string): unknown {
  try {
    return withRoundedIntegers(parseJson(step.slice(2)))
  } catch {
    return undefined
  }
}

const keyAt = (item: unknown, name: string): unknown => withRoundedIntegers(valueAt(item, name))

const keyText = (item: unknown, names: readonly string[]): string =>
  stringifyJson(names.map((name) => keyAt(item, name)))

const agrees = (key: Fields, item: unknown): boolean =>
  Object.keys(key).every((name) => (keyAt(item, name) ?? key[name]) === key[name])

/**
 * The step of each item. A key may hold a default that the item lacks, such as a port's protocol, so
 * items that spell out their key choose first.
 */
function stepsOfItems(owned: Fields, items: readonly unknown[]): (string | undefined)[] {
  const keys = new Map<string, Fields>()
  for (const step of Object.keys(owned)) {
    const key = step.startsWith('k:') ? parseStep(step) : undefined
    if (isFields(key)) keys.set(step, key)
  }
  const names = [...new Set([...keys.values()].flatMap(Object.keys))].sort(compareText)
  const byText = new Map([...keys].map(([step, key]) => [keyText(key, names), step]))
  const spelledOut = items.map((item) => byText.get(keyText(item, names)))
  for (const step of spelledOut) if (step !== undefined) keys.delete(step)
  return spelledOut.map((known, index) => {
    if (known !== undefined) return known
    for (const [step, key] of keys) if (agrees(key, items[index]) && keys.delete(step)) return step
    return undefined
  })
}

/** Neighbouring large integers share a rounded step, so only the list shows that one of them has gone. */
function hasExactKey(step: string, item: unknown, present: readonly unknown[]): boolean {
  if (!/\d{16}/.test(step)) return true
  const names = Object.keys(parseStep(step) as Fields).filter((name) => isLargeInteger(valueAt(item, name)))
  return (
    names.length === 0 ||
    present.some((other) => names.every((name) => valueAt(other, name) === valueAt(item, name)))
  )
}

function ownsItems(walk: Walk, owned: Fields, wanted: readonly unknown[], observed: unknown): boolean {
  const present: readonly unknown[] = Array.isArray(observed) ? observed : []
  const values = Object.keys(owned).filter((step) => step.startsWith('v:'))
  if (values.length > 0) {
    const ours = new Set(values.map((step) => stringifyJson(parseStep(step))))
    return wanted.every(
      (item) =>
        ours.has(stringifyJson(withRoundedIntegers(item))) &&
        (!isLargeInteger(item) || present.includes(item)),
    )
  }
  const presentAt = new Map(stepsOfItems(owned, present).map((step, index) => [step, present[index]]))
  return stepsOfItems(owned, wanted).every(
    (step, index) =>
      step !== undefined &&
      hasExactKey(step, wanted[index], present) &&
      ownsChild(walk, owned, step, wanted[index], presentAt.get(step)),
  )
}

/**
 * A step without children is an atomic value that is wholly ours, or else a map or list whose
 * contents have all been taken or removed.
 */
function ownsWhole(walk: Walk, wanted: object, observed: unknown): boolean {
  if (othersHere(walk).some(hasChildren)) return false
  if (!isFields(wanted)) return Array.isArray(observed) && observed.length > 0
  return Object.keys(wanted).every((key) => valueAt(observed, key) !== undefined || isDroppable(wanted[key]))
}

function owns(walk: Walk, owned: unknown, wanted: unknown, observed: unknown): boolean {
  if (Array.isArray(wanted) && wanted.length === 0) {
    // Nobody owns an empty keyed list, so only an atomic one can be lost.
    return owned !== undefined || isDroppable(observed) || othersHere(walk).every(hasChildren)
  }
  if (!isFields(owned)) return isFields(wanted) && ownsFields(walk, undefined, wanted, observed)
  if (!isContainer(wanted) || Object.keys(wanted).length === 0) return true
  if (!hasChildren(owned)) return isDroppable(wanted) || ownsWhole(walk, wanted, observed)
  if (Array.isArray(wanted)) return ownsItems(walk, owned, wanted, observed)
  return ownsFields(walk, owned, wanted as Fields, observed)
}

function ownsFields(walk: Walk, owned: Fields | undefined, wanted: Fields, observed: unknown): boolean {
  const keys = Object.keys(wanted)
  if (keys.length === 0) return observed !== undefined
  return keys.every((key) => ownsChild(walk, owned, `f:${key}`, wanted[key], valueAt(observed, key)))
}

function ownsChild(
  walk: Walk,
  parent: Fields | undefined,
  step: string,
  wanted: unknown,
  observed: unknown,
): boolean {
  if (wanted == null) return true
  walk.path.push(step)
  const result = owns(walk, own(parent, step), wanted, observed)
  walk.path.pop()
  return result
}

/** Whether a manager's field set still covers all that it applied. It needs no schema. */
export const ownsEveryField = (
  ours: Fields,
  others: readonly Fields[],
  wanted: Fields,
  observed: Fields,
): boolean => ownsFields({ others, path: [] }, ours, wanted, observed)
