import type { PathStep } from '../../core/objects/errors/render.js'
import {
  type Fields,
  isFields,
  jsonEqual,
  own,
  valueAt,
  isContainer,
} from '../../core/objects/json/fields.js'
import { parseJson, withRoundedIntegers } from '../../core/objects/json/json-text.js'
import { isLargeInteger } from '../../core/objects/json/large-integer.js'
import type { KubeObject } from '../../core/objects/object.js'
import { FIELD_MANAGER } from '../../core/sync/marks.js'
import { holdsValues } from '../../core/sync/fields/values.js'

interface Difference {
  readonly path: readonly PathStep[]
  readonly before?: unknown
  readonly after?: unknown
}

/** A place in an object, with the parts of `managedFields` that describe it. */
interface Place {
  readonly path: readonly PathStep[]
  readonly ours: unknown
  readonly others: readonly unknown[]
  /** Inside a value that an apply replaces whole. */
  readonly atomic: boolean
}

const stepsOf = (node: unknown): string[] => (isFields(node) ? Object.keys(node) : [])
const isLeaf = (node: unknown): boolean => isFields(node) && stepsOf(node).length === 0

function enter(place: Place, step: PathStep, fieldStep: string): Place {
  const ours = valueAt(place.ours, fieldStep)
  const others = place.others.map((node) => valueAt(node, fieldStep)).filter(isFields)
  const owners = ours === undefined ? others : [ours, ...others]
  const atomic = place.atomic || (owners.length > 0 && owners.every(isLeaf))
  return { path: [...place.path, step], ours, others, atomic }
}

function itemStep(item: unknown, index: number): PathStep {
  const name = valueAt(item, 'name')
  return { item: typeof name === 'string' ? `name=${name}` : String(index) }
}

const itemsOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : [])
const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {})

function diffMaps(place: Place, before: Fields, after: Fields): Difference[] {
  return [...new Set([...Object.keys(after), ...Object.keys(before)])].flatMap((key) =>
    diff(enter(place, key, `f:${key}`), own(before, key), own(after, key) ?? undefined, place.atomic),
  )
}

function diffLists(place: Place, before: readonly unknown[], after: readonly unknown[]): Difference[] {
  const keys = [...new Set([place.ours, ...place.others].flatMap(stepsOf))]
    .filter((step) => step.startsWith('k:'))
    .map((step) => ({ step, key: Object.entries(fieldsOf(parseJson(step.slice(2)))) }))
  // A key may hold a default that a wanted item lacks, such as a port's protocol.
  const stepOf = (item: unknown, read: (value: unknown) => unknown): string | undefined =>
    keys.find(({ key }) => key.every(([name, value]) => read(valueAt(item, name) ?? value) === read(value)))
      ?.step
  // A server rounds the large integers in a key whenever another manager writes.
  const keyOf = (item: unknown, index: number): string | undefined =>
    keys.length === 0 ? String(index) : (stepOf(item, (value) => value) ?? stepOf(item, withRoundedIntegers))
  const identityOf = (item: unknown, index: number): string =>
    [
      keyOf(item, index) ?? `#${index}`,
      ...(keys[0]?.key ?? []).map(([name]) => valueAt(item, name)).filter(isLargeInteger),
    ].join()
  const unmatched = new Map(before.map((item, index) => [identityOf(item, index), { item, index }]))
  const changed = after.flatMap((item, index) => {
    const key = keyOf(item, index) ?? ''
    const identity = key && identityOf(item, index)
    const present = unmatched.get(identity)?.item
    unmatched.delete(identity)
    return diff(enter(place, itemStep(item, index), key), present, item, place.atomic)
  })
  const dropped = [...unmatched.values()].flatMap(({ item, index }) =>
    diff(enter(place, itemStep(item, index), keyOf(item, index) ?? ''), item, undefined, place.atomic),
  )
  return [...changed, ...dropped]
}

/** `replaced` says that the value's parent is applied whole, so what is left out goes whoever owns it. */
function diff(place: Place, before: unknown, after: unknown, replaced: boolean): Difference[] {
  const { path, ours, others } = place
  if (jsonEqual(before, after)) return []
  const removed = after === undefined && (replaced || (ours !== undefined && others.length === 0))
  if (after === undefined && !removed && (ours === undefined || place.atomic)) return []
  // A map that is ours may hold defaults, which go only if the map itself does.
  const inner = { ...place, atomic: place.atomic || (removed && valueAt(ours, '.') !== undefined) }
  const sides = [before, after].filter((side) => side !== undefined)
  if (sides.every(isFields) && sides.some((side) => Object.keys(side).length > 0))
    return diffMaps(inner, fieldsOf(before), fieldsOf(after))
  if (sides.every(Array.isArray) && sides.flat().length > 0 && sides.flat().every(isFields))
    return diffLists(inner, itemsOf(before), itemsOf(after))
  if (after === undefined) return removed ? [{ path, before }] : []
  const [field, parent] = [path.at(-1), path.at(-2)].map((step) => (typeof step === 'string' ? step : ''))
  const rewritten = !isContainer(after) && before !== undefined && holdsValues(before, after, field, parent)
  return rewritten ? [] : [{ path, before, after }]
}

/**
 * The values that a server-side apply of `after` would change in `before`. Fields that other managers
 * own and defaults stay, so they are not listed. `entries` are the observed object's `managedFields`.
 */
export function diffFields(
  before: Fields,
  after: Fields,
  entries: KubeObject['metadata']['managedFields'] = [],
): Difference[] {
  const ours = entries.find(({ manager, operation }) => manager === FIELD_MANAGER && operation === 'Apply')
  const others = entries.filter((entry) => entry !== ours).map(({ fieldsV1 }) => fieldsV1)
  return diffMaps({ path: [], ours: ours?.fieldsV1, others, atomic: false }, before, after)
}
