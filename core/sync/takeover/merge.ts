import { type Fields, isContainer, isFields, own } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { isControllerEntry } from '../our-entries.js'
import { enter, isPruned, ownersOf, type Place, rootPlace, stepsOfWanted } from '../fields/place.js'
import { type FieldPath, hasChildren, stepsOfStored } from '../fields/steps.js'

/** A field or list item that an apply would leave in place although its body does not have it. */
export interface ForeignField {
  readonly path: FieldPath
  /** The keys and indices that lead to it in the merged object. */
  readonly position: readonly string[]
  /** False for what a server filled in. */
  readonly isManaged: boolean
  /** What could be removed from it while the rest stays. */
  readonly parts: readonly ForeignField[]
}

/** What an apply would make of an object, without status and without the metadata that servers set. */
interface Merged {
  readonly content: Fields
  readonly foreign: readonly ForeignField[]
}

interface Site extends Place {
  readonly position: readonly string[]
  /** Collects what is foreign here. */
  readonly foreign: ForeignField[]
}

const inside = (site: Site, step: string, key: string | number): Site => ({
  ...site,
  ...enter(site, step),
  position: [...site.position, String(key)],
})

function mergeMaps(site: Site, wanted: Fields, present: Fields): Fields {
  const merged = Object.keys({ ...present, ...wanted }).map(
    (key) => [key, merge(inside(site, `f:${key}`, key), own(wanted, key), own(present, key))] as const,
  )
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined))
}

function mergeLists(site: Site, wanted: readonly unknown[], present: readonly unknown[]): unknown[] {
  const presentSteps = stepsOfStored(ownersOf(site), present)
  const wantedSteps = stepsOfWanted(site, presentSteps, wanted)
  const items: unknown[] = []
  const add = (step: string | undefined, ours: unknown, theirs: unknown): void => {
    const item = step === undefined ? ours : merge(inside(site, step, items.length), ours, theirs)
    if (item !== undefined) items.push(item)
  }
  wantedSteps.forEach((step, index) => add(step, wanted[index], step && present[presentSteps.indexOf(step)]))
  presentSteps.forEach((step, index) => wantedSteps.includes(step) || add(step, undefined, present[index]))
  return items
}

function leftInPlace(site: Site, present: unknown): unknown {
  if (present === undefined || isPruned(site, present)) return undefined
  const parts: ForeignField[] = []
  const within = { ...site, foreign: parts }
  const isDivided = ownersOf(site).some(hasChildren)
  let value = present
  if (isDivided && Array.isArray(present)) value = mergeLists(within, [], present)
  else if (isDivided && isFields(present)) value = mergeMaps(within, {}, present)
  // A port without its name is not what anybody asked for: an item keeps its plain fields, or goes whole.
  const isItem = site.path.at(-1)?.startsWith('k:')
  const isSeparable = ({ position }: ForeignField): boolean =>
    !isItem || isContainer(own(value as Fields, position.at(-1) ?? ''))
  const { path, position, others } = site
  site.foreign.push({ path, position, isManaged: others.length > 0, parts: parts.filter(isSeparable) })
  return value
}

function merge(site: Site, wanted: unknown, present: unknown): unknown {
  if (wanted == null) return leftInPlace(site, present)
  const owners = ownersOf(site)
  const isDivided = owners.some(hasChildren)
  if (Array.isArray(wanted))
    return isDivided && Array.isArray(present) ? mergeLists(site, wanted, present) : wanted
  if (!isFields(wanted) || !isFields(present)) return wanted
  const isAtomic = owners.length > 0 && !isDivided && Object.keys(wanted).length > 0
  return isAtomic ? wanted : mergeMaps(site, wanted, present)
}

function contentOf({ apiVersion, kind, status, metadata, ...rest }: KubeObject): Fields {
  return { ...rest, metadata: { labels: metadata.labels ?? {}, annotations: metadata.annotations ?? {} } }
}

/**
 * Foresees an apply without a schema: `managedFields` tells which lists have keys, and what is atomic. The
 * result is only ever tried in dry runs, so a wrong guess cannot be stored.
 */
export function mergeOver(body: KubeObject, observed: KubeObject): Merged {
  const entries = observed.metadata.managedFields ?? []
  const site: Site = { ...rootPlace(entries, entries.find(isControllerEntry)), position: [], foreign: [] }
  return { content: mergeMaps(site, contentOf(body), contentOf(observed)), foreign: site.foreign }
}

function without(value: unknown, positions: readonly (readonly string[])[]): unknown {
  if (positions.length === 0 || !isContainer(value)) return value
  const kept = Object.entries(value).flatMap(([key, child]) => {
    const within = positions.filter(([first]) => first === key).map((position) => position.slice(1))
    return within.some((rest) => rest.length === 0) ? [] : [[key, without(child, within)] as const]
  })
  return Array.isArray(value) ? kept.map(([, item]) => item) : Object.fromEntries(kept)
}

/** A JSON patch that gives the observed object the merged content, less these fields. */
export function trialPatch(
  { content }: Merged,
  observed: KubeObject,
  removed: readonly ForeignField[],
): unknown {
  const { metadata, ...rest } = without(
    content,
    removed.map(({ position }) => position),
  ) as Fields
  const pointer = (key: string): string => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`
  const gone = Object.keys(contentOf(observed)).filter(
    (key) => key !== 'metadata' && !Object.hasOwn(rest, key),
  )
  return [
    ...gone.map((key) => ({ op: 'remove', path: pointer(key) })),
    ...Object.entries(rest).map(([key, value]) => ({ op: 'add', path: pointer(key), value })),
    ...Object.entries(metadata as Fields).map(([key, value]) => ({
      op: 'add',
      path: `/metadata/${key}`,
      value,
    })),
  ]
}
