import { type Fields, isFields, valueAt } from '../../objects/json/fields.js'
import { omit } from '../../objects/json/omit.js'
import type { KubeObject, ManagedFieldsEntry } from '../../objects/object.js'

/** A key of a map, or the key and value that single out an item of a list. */
type Step = string | readonly [key: string, value: string]

/** Where a value is in an object. It means the same in the hub's object and in a copy. */
export type Place = readonly Step[]

const positionIn = (list: unknown, [key, value]: readonly [string, string]): number =>
  Array.isArray(list) ? list.findIndex((item) => valueAt(item, key) === value) : -1

const childAt = (parent: unknown, step: Step): unknown =>
  typeof step === 'string'
    ? valueAt(parent, step)
    : Array.isArray(parent)
      ? parent[positionIn(parent, step)]
      : undefined

export const valueIn = (object: unknown, place: Place): unknown => place.reduce(childAt, object)

export const isOwnedBy = (entry: ManagedFieldsEntry, place: Place): boolean =>
  valueAt(
    entry,
    'fieldsV1',
    ...place.map((step) =>
      typeof step === 'string' ? `f:${step}` : `k:${JSON.stringify({ [step[0]]: step[1] })}`,
    ),
  ) !== undefined

/** Maps that a server leaves out when they are empty, as it does every list. */
const OPTIONAL_MAPS: ReadonlySet<unknown> = new Set(['labels', 'annotations', 'data', 'requests', 'limits'])

/** Undefined where nothing is left. */
function removed(parent: unknown, [step, ...rest]: Place): unknown {
  if (step === undefined) return undefined
  const child = removed(childAt(parent, step), rest)
  if (typeof step !== 'string') {
    const list = parent as readonly unknown[]
    const items = list.toSpliced(positionIn(list, step), 1, ...(child === undefined ? [] : [child]))
    return items.length > 0 ? items : undefined
  }
  const isGone = child === undefined || (OPTIONAL_MAPS.has(step) && Object.keys(child as Fields).length === 0)
  return isGone ? omit(parent, [step]) : { ...(parent as Fields), [step]: child }
}

/** The same object if it has nothing there. */
export const without = (object: KubeObject, place: Place): KubeObject =>
  valueIn(object, place) === undefined ? object : (removed(object, place) as KubeObject)

function grafted(parent: unknown, donor: unknown, [step, ...rest]: Place): unknown {
  if (step === undefined) return donor
  const child = grafted(childAt(parent, step), childAt(donor, step), rest)
  if (typeof step === 'string') return { ...(isFields(parent) && parent), [step]: child }
  const list: readonly unknown[] = Array.isArray(parent) ? parent : []
  const position = positionIn(list, step)
  if (position >= 0) return list.with(position, child)
  // An item that is gone is not brought back for the sake of a value inside it.
  return rest.length > 0 ? parent : list.toSpliced(positionIn(donor, step), 0, child)
}

/** The object with what the donor has there. A list item takes the position that it has in the donor. */
export const withValueOf = (object: KubeObject, donor: KubeObject, place: Place): KubeObject =>
  grafted(object, donor, place) as KubeObject

/** The place as a JSON Pointer into this object. */
export const pointerTo = (object: KubeObject, place: Place): string =>
  place
    .map((step, depth) =>
      typeof step === 'string'
        ? `/${step.replaceAll('~', '~0').replaceAll('/', '~1')}`
        : `/${positionIn(valueIn(object, place.slice(0, depth)), step)}`,
    )
    .join('')
