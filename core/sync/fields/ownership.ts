import { type Fields, isContainer, isFields, jsonEqual, own, valueAt } from '../../objects/json/fields.js'
import { stringifyJson, withRoundedIntegers } from '../../objects/json/json-text.js'
import { isLargeInteger } from '../../objects/json/large-integer.js'
import { holdsValues, isDroppable } from './values.js'
import {
  type FieldPath,
  hasChildren,
  itemStepFinder,
  nodesAt,
  parseStep,
  stepsAmong,
  stepsOfStored,
} from './steps.js'
import { type KubeObject } from '../../objects/object.js'
import { isCustomResource } from '../../objects/built-in-groups.js'

/** Where an applied field has been lost. */
export interface Loss {
  readonly path: FieldPath
  /** The step of a lost list item by the hub's key, as in the paths of its fields. Its own path is that of whichever item has taken its place. */
  readonly itemStep?: string
}

interface Walk {
  /** The other managers' field sets. */
  readonly others: readonly Fields[]
  readonly path: string[]
  /** Wanted values that need only be there, whoever owns them. */
  readonly blends?: ReadonlySet<unknown>
  /** A custom resource's server drops only nulls, so a zero that is missing has been removed. */
  readonly keepsZeros: boolean
  /** With this list, the walk notes each loss there and goes on, where it would otherwise stop. */
  readonly lost?: Loss[]
}

const othersHere = ({ others, path }: Walk): Fields[] => nodesAt(others, ...path)

/** Whether others hold it as one value. To have only made a list, whose items are a third's, is not that. */
function isOthersWhole(walk: Walk): boolean {
  const others = othersHere(walk)
  return others.length > 0 && !others.some(hasChildren)
}

const mayBeDropped = ({ keepsZeros }: Walk, value: unknown): boolean =>
  keepsZeros ? value === null : isDroppable(value)

/** Whether the walk goes on after a loss at this step. */
const noteLoss = ({ lost, path }: Walk, step: string, itemStep?: string): boolean =>
  !!lost?.push({ path: [...path, step], itemStep })

/** Names an item that we no longer own by the item that has taken its place, or else by its name or position. */
function noteLostItem(
  walk: Walk,
  owned: Fields,
  item: unknown,
  index: number,
  present: readonly unknown[],
): boolean {
  const name = valueAt(item, 'name')
  const heir = name === undefined ? item : (present.find((each) => valueAt(each, 'name') === name) ?? item)
  const ownStep = name === undefined ? `i:${index}` : `k:${stringifyJson({ name })}`
  const [step = ownStep] = stepsAmong(othersHere(walk), [heir])
  return noteLoss(walk, step, stepsOfStored([owned], [item])[0])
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
  const stepsOf = itemStepFinder(owned)
  const presentAt = new Map<string | undefined, unknown>()
  stepsOf(present).forEach((step, index) => presentAt.set(step, present[index]))
  return stepsOf(wanted).every((step, index) =>
    step === undefined || !hasExactKey(step, wanted[index], present)
      ? walk.lost && noteLostItem(walk, owned, wanted[index], index, present)
      : ownsChild(walk, owned, step, wanted[index], presentAt.get(step)),
  )
}

/**
 * A step without children is an atomic value that is wholly ours, or else a map or list whose
 * contents have all been taken or removed.
 */
function ownsWhole(walk: Walk, wanted: object, observed: unknown): boolean {
  if (othersHere(walk).some(hasChildren)) return false
  if (!isFields(wanted)) return Array.isArray(observed) && observed.length > 0
  return Object.keys(wanted).every(
    (key) => valueAt(observed, key) !== undefined || mayBeDropped(walk, wanted[key]),
  )
}

function owns(walk: Walk, owned: unknown, wanted: unknown, observed: unknown): boolean {
  if (Array.isArray(wanted) && wanted.length === 0) {
    // Nobody owns an empty keyed list, so only an atomic one can be lost.
    return owned !== undefined || isDroppable(observed) || !isOthersWhole(walk)
  }
  if (!isFields(owned)) return isFields(wanted) && ownsFields(walk, undefined, wanted, observed)
  if (!isContainer(wanted) || Object.keys(wanted).length === 0) return true
  if (!hasChildren(owned)) {
    if ((mayBeDropped(walk, wanted) && holdsValues(observed, wanted)) || ownsWhole(walk, wanted, observed))
      return true
    return !!walk.lost && isFields(wanted) && ownsFields(walk, undefined, wanted, observed)
  }
  if (Array.isArray(wanted)) return ownsItems(walk, owned, wanted, observed)
  return ownsFields(walk, owned, wanted as Fields, observed)
}

function ownsFields(walk: Walk, owned: Fields | undefined, wanted: Fields, observed: unknown): boolean {
  const keys = Object.keys(wanted)
  // Others may add to an empty map, but to fill an atomic one, such as a selector, is to take it.
  if (keys.length === 0)
    return observed !== undefined && (jsonEqual(observed, wanted) || !isOthersWhole(walk))
  const present = isFields(observed) ? observed : undefined
  for (const key of keys)
    if (!ownsChild(walk, owned, `f:${key}`, wanted[key], own(present, key))) return false
  return true
}

/** A null asks for no write, but one that is sent for another cause clears what others hold there. */
function noteCleared(walk: Walk, step: string): void {
  if (isOthersWhole({ ...walk, path: [...walk.path, step] })) noteLoss(walk, step)
}

function ownsChild(
  walk: Walk,
  parent: Fields | undefined,
  step: string,
  wanted: unknown,
  observed: unknown,
): boolean {
  if (wanted === null && observed != null && walk.lost) noteCleared(walk, step)
  if (wanted == null || (walk.blends?.has(wanted) && jsonEqual(wanted, observed))) return true
  walk.path.push(step)
  const result = owns(walk, own(parent, step), wanted, observed)
  walk.path.pop()
  return result || noteLoss(walk, step)
}

/** Whether a manager's field set still covers all that it applied. It needs no schema. */
export const ownsEveryField = (
  ours: Fields,
  others: readonly Fields[],
  wanted: Fields,
  observed: KubeObject,
  blends?: ReadonlySet<unknown>,
): boolean =>
  ownsFields({ others, path: [], keepsZeros: isCustomResource(observed), blends }, ours, wanted, observed)

/** The applied fields that `ownsEveryField` misses. */
export function unownedPaths(
  ours: Fields,
  others: readonly Fields[],
  wanted: Fields,
  observed: KubeObject,
  blends?: ReadonlySet<unknown>,
): Loss[] {
  const lost: Loss[] = []
  ownsFields(
    { others, path: [], keepsZeros: isCustomResource(observed), blends, lost },
    ours,
    wanted,
    observed,
  )
  return lost
}
