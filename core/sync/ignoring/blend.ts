import { type Fields, isFields, own, valueAt } from '../../objects/json/fields.js'
import { keysOf } from '../../objects/json/json-patch.js'
import type { KubeObject, ManagedFieldsEntry } from '../../objects/object.js'
import { enter, ownersOf, type Place, rootPlace, stepsOfWanted } from '../fields/place.js'
import { type FieldPath, hasChildren, keyNames, stepsAmong, stepsOfStored } from '../fields/steps.js'
import { counterparts } from './counterparts.js'

/** The hub's content, as one member's object should get it. */
export interface Tailored {
  readonly content: KubeObject
  /** Atomic lists and maps that hold something of the member's. Whoever owns one, equal is good enough. */
  readonly blends?: ReadonlySet<unknown>
  /** Where the member's own fields are in its object. */
  readonly spared?: readonly FieldPath[]
}

/** What is left of a pointer. A seed follows the hub where the member has no value, or the hub no parent. */
interface Rest {
  readonly keys: readonly string[]
  readonly isSeed: boolean
}

interface Site extends Place {
  readonly rests: readonly Rest[]
  /** An apply must spell this value out to keep it: it is inside an atomic one, or is an item's key. */
  readonly isCarried: boolean
  readonly blends: Set<unknown>
  readonly spared: FieldPath[]
}

function inside(site: Site, key: string, step: string, isCarried: boolean): Site {
  const rests = site.rests.filter(({ keys }) => keys[0] === key).map((x) => ({ ...x, keys: x.keys.slice(1) }))
  return { ...site, ...enter(site, step), rests, isCarried }
}

/** What an apply would delete by leaving it out, with the keys of its items. The rest is left to those who own it. */
function partOwned(ours: unknown, present: unknown, itemStep?: string): unknown {
  if (!isFields(ours) || present === undefined) return undefined
  if (!hasChildren(ours)) return present
  const itemKeys = keyNames(itemStep)
  const parts = Array.isArray(present)
    ? stepsAmong([ours], present).map(
        (step, i) => [step, step && partOwned(own(ours, step), present[i], step)] as const,
      )
    : Object.entries(present ?? {}).map(
        ([key, value]: [string, unknown]) =>
          [key, itemKeys.includes(key) ? value : partOwned(own(ours, `f:${key}`), value)] as const,
      )
  const owned = parts.filter(([, part]) => part !== undefined)
  return Array.isArray(present) ? owned.map(([, part]) => part) : Object.fromEntries(owned)
}

function blendMaps(site: Site, isAtomic: boolean, wanted: Fields | undefined, present: unknown): unknown {
  const keys = new Set([...Object.keys(wanted ?? {}), ...site.rests.map(({ keys }) => keys[0] ?? '')])
  const itemKeys = keyNames(site.path.at(-1))
  const entries = [...keys].flatMap((key) => {
    const within = inside(site, key, `f:${key}`, isAtomic || itemKeys.includes(key))
    const value = blend(within, own(wanted, key), valueAt(present, key))
    return value === undefined ? [] : [[key, value] as const]
  })
  const isSent = wanted !== undefined || (entries.length > 0 && (site.isCarried || site.ours !== undefined))
  return isSent ? Object.fromEntries(entries) : undefined
}

/** An index counts the hub's items. The member's item is found by its key, or else by what it looks like. */
function blendLists(
  site: Site,
  isAtomic: boolean,
  wanted: readonly unknown[],
  present: readonly unknown[],
): unknown[] {
  const presentSteps = isAtomic ? [] : stepsOfStored(ownersOf(site), present)
  const wantedSteps = stepsOfWanted(site, presentSteps, wanted)
  const at = (index: number, step = '', from = site): Site => inside(from, String(index), step, isAtomic)
  const unseeded = { ...site, spared: [], rests: site.rests.map((rest) => ({ ...rest, isSeed: false })) }
  const alike = counterparts(
    wanted.map((item, index) => blend(at(index, '', unseeded), item, undefined)),
    present,
    wanted,
  )
  const names = keyNames(presentSteps[0])
  const items = wanted.map((item, index) => {
    const step = wantedSteps[index]
    const isKeyIgnored = at(index).rests.some(({ keys }) => names.includes(keys[0] ?? ''))
    const match = (isAtomic || isKeyIgnored ? alike[index] : step && presentSteps.indexOf(step)) ?? -1
    const [held, heldStep] = [present[+match], presentSteps[+match]]
    // If the member has changed the rest of the key too, ours is a new item. It takes the member's values along.
    if (isKeyIgnored && heldStep !== undefined) {
      const anew = blend(inside({ ...site, spared: [] }, String(index), '', true), item, held)
      if (stepsOfWanted(site, [heldStep], [anew])[0] === undefined) return anew
    }
    return blend(at(index, heldStep), item, held)
  })
  const beyond = present.flatMap((item, index) => {
    const isMatched = isAtomic ? alike.includes(index) : wantedSteps.includes(presentSteps[index])
    const within = at(index, presentSteps[index])
    const isIgnored =
      index >= wanted.length && !isMatched && within.rests.some(({ keys }) => keys.length === 0)
    return isIgnored ? [blend(within, undefined, item)] : []
  })
  return [...items, ...beyond].filter((item) => item !== undefined)
}

function blend(site: Site, wanted: unknown, present: unknown): unknown {
  const { rests, isCarried } = site
  if (rests.length === 0) return wanted
  const ended = rests.filter(({ keys }) => keys.length === 0)
  if (ended.length > 0) {
    if (present === undefined) return ended.some(({ isSeed }) => isSeed) ? wanted : undefined
    site.spared.push(site.path)
    if (isCarried) return present
    if (hasChildren(site.ours) || !site.others.some(hasChildren))
      return partOwned(site.ours, present, site.path.at(-1))
    // All that it holds is others'. Yet a map that is itself ours would go, with all that, if it were left out.
    return site.ours && isFields(present) && keyNames(site.path.at(-1)).length === 0 ? {} : undefined
  }
  // Without `managedFields`, nothing says that a value is not atomic.
  const isAtomic = isCarried || !ownersOf(site).some(hasChildren)
  let value = wanted
  if (Array.isArray(wanted)) value = blendLists(site, isAtomic, wanted, Array.isArray(present) ? present : [])
  else if (isFields(wanted)) value = blendMaps(site, isAtomic, wanted, present)
  else if (wanted == null && isFields(present)) {
    // What is left of a map that the hub dropped may be invalid, as a probe's period is alone. It may then go.
    const remnant = { ...site, rests: rests.filter(({ isSeed }) => !isSeed), spared: [] }
    value = blendMaps(remnant, isAtomic, undefined, present)
  }
  if (isAtomic && !isCarried && typeof value === 'object') site.blends.add(value)
  return value
}

/**
 * The content without the hub's values at these pointers. It has the member's values instead where an apply
 * would otherwise delete them.
 */
export function withIgnored(
  content: KubeObject,
  pointers: readonly string[],
  {
    observed,
    ours,
    seeds = [],
  }: { observed?: KubeObject; ours?: ManagedFieldsEntry; seeds?: readonly string[] } = {},
): Required<Tailored> {
  const site: Site = {
    ...rootPlace(observed?.metadata.managedFields ?? [], ours),
    rests: pointers.map((pointer) => ({ keys: keysOf(pointer), isSeed: seeds.includes(pointer) })),
    isCarried: false,
    blends: new Set(),
    spared: [],
  }
  return { content: blend(site, content, observed) as KubeObject, blends: site.blends, spared: site.spared }
}
