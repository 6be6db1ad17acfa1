import { isFields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { omit } from '../../../../core/objects/json/omit.js'
import { describeRef, type KubeObject } from '../../../../core/objects/object.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { describeMember, keyOfStep, membersOf, otherSetsIn, ourSetIn } from '../model/field-sets.js'
import { annotationOf, isMark, markedOwner, OUR_GROUP } from '../model/marks.js'
import { contentOf, differingPaths, type Path, valueUnder } from '../model/paths.js'
import { canHold } from '../model/server.js'
import type { Chronicle } from '../past/chronicle.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'
import { removalTrials } from './removal-trials.js'

const isUnder = (member: string, other: string): boolean => `${member}\n`.startsWith(`${other}\n`)

/** A patch of `managedFields` moves fields to us, and does nothing else. */
function flawInBookkeeping(before: KubeObject, after: KubeObject, isHooked: boolean): string | undefined {
  const [changed] = isHooked ? [] : differingPaths(contentOf(before), contentOf(after))
  if (changed) return `changes /${changed.join('/')}`
  const [ours, theirs] = [membersOf(ourSetIn(after)), otherSetsIn(after).flatMap((set) => membersOf(set))]
  const isMarkOrHooked = (member: string): boolean => member.includes(`f:${OUR_GROUP}/`) || isHooked
  const dropped = membersOf(ourSetIn(before)).find(
    (member) => !isMarkOrHooked(member) && !ours.some((each) => isUnder(each, member)),
  )
  if (dropped) return `gives up ${describeMember(dropped)}`
  const endsAdoption = annotationOf(before, 'placed-adopting') && !annotationOf(after, 'placed-adopting')
  const orphaned = otherSetsIn(before)
    .flatMap((set) => membersOf(set))
    .find(
      (member) =>
        !isMarkOrHooked(member) &&
        !theirs.some((each) => isUnder(each, member)) &&
        !ours.some((each) => isUnder(each, member) || (isUnder(member, each) && !endsAdoption)),
    )
  if (orphaned) return `takes ${describeMember(orphaned)} from its manager, and leaves it to nobody`
  const shared = endsAdoption && ours.find((member) => theirs.includes(member))
  return shared ? `leaves ${describeMember(shared)} shared` : undefined
}

/** Where it would stand in the new object, its value, and whether its parts have managers of their own. */
type Removal = [path: Path, value: unknown, isDivided: boolean]

/** What others had in an object, and a write removed. */
function removals(
  set: unknown,
  untaken: readonly unknown[],
  before: unknown,
  after: unknown,
  path: Path = [],
): Removal[] {
  return Object.entries(isFields(set) ? set : {}).flatMap(([step, child]): Removal[] => {
    const [was, is] = [keyOfStep(before, step), keyOfStep(after, step)]
    if (was === undefined) return []
    const [old, within] = [valueUnder(before, [was]), untaken.map((each) => valueAt(each, step))]
    if (is !== undefined) return removals(child, within, old, valueUnder(after, [is]), [...path, is])
    const isDivided = Object.keys(child as object).some((key) => key !== '.')
    return within.some(Boolean)
      ? []
      : [[[...path, Array.isArray(after) ? String(after.length) : was], old, isDivided]]
  })
}

/** The value, each of its items alone, and the value without one of its maps or lists. */
const wholeAndParts = (value: unknown, isDivided: boolean): unknown[] => [
  value,
  ...(isDivided && Array.isArray(value) ? value.map((item: unknown) => [item]) : []),
  ...Object.entries(isFields(value) ? value : {}).flatMap(([key, part]) =>
    typeof part === 'object' && Object.keys(value as object).length > 1 ? [omit(value, [key])] : [],
  ),
]

function needlessRemoval(
  { fleet }: Chronicle,
  cluster: string,
  [before, seized, after]: readonly [KubeObject, KubeObject, KubeObject],
): Path | undefined {
  // No apply removes what is still somebody else's. A server may, as it does with node ports.
  const untaken = [ourSetIn(before), ourSetIn(after), ...otherSetsIn(seized)]
  const removed = otherSetsIn(before).flatMap((set) => removals(set, untaken, before, after))
  return removed.find(
    ([path, value, isDivided]) =>
      path[0] !== 'status' &&
      !isMark(path[2] ?? '') &&
      wholeAndParts(value, isDivided).some((kept) => canHold(fleet.server(cluster), after, path, kept)),
  )?.[0]
}

/** A field is seized so that the next apply removes it, which a map or item that holds our own fields is not. */
function needlessClaim([before, seized, after]: readonly [KubeObject, KubeObject, KubeObject]):
  string | undefined {
  const [had, kept] = [membersOf(ourSetIn(before)), membersOf(ourSetIn(after))]
  return membersOf(ourSetIn(seized)).find(
    (member) => !had.includes(member) && !kept.includes(member) && kept.some((each) => isUnder(each, member)),
  )
}

/** Only what is somebody else's is adopted: a field that a copy shares with another manager stays shared. */
const isNeedlessAdoption = (before: KubeObject, after: KubeObject): boolean =>
  annotationOf(after, 'placed-adopting') !== undefined &&
  annotationOf(before, 'placed-adopting') === undefined &&
  markedOwner(before) !== undefined &&
  ourSetIn(before) !== undefined

/** A patch that clears the way for an apply removes nothing which that apply puts back. */
function needlessEmptying([before, emptied, after]: readonly [KubeObject, KubeObject, KubeObject]):
  Path | undefined {
  return differingPaths(contentOf(before), contentOf(emptied)).find((path) =>
    jsonEqual(valueUnder(before, path), valueUnder(after, path)),
  )
}

/** An adoption, or the clearing of what makes a copy invalid, takes from others no more than it must. */
export const takesOnlyNeeded: BuiltInInvariant = placementInvariant('takes-only-needed', (chronicle) => {
  /** By uid, a copy as it was before a patch that clears the way, and the version that the patch made. */
  const patched = new Map<
    unknown,
    { readonly before: KubeObject; readonly version: unknown; readonly pass: unknown }
  >()
  const writes = onOurWrites('members', ({ cluster, before, after, request }) => {
    if (!before || !after || request.verb !== 'patch') return undefined
    const what = `the write of ${describeRef(after)} in ${cluster}`
    const { uid, resourceVersion: version } = after.metadata
    const pass = valueAt(request, 'origin', 'startedMs')
    if (valueAt(request.body, 'metadata', 'managedFields')) {
      patched.set(uid, { before, version, pass })
      const flaw = before.metadata.managedFields && flawInBookkeeping(before, after, !!request.mutations)
      return flaw && `${what} ${flaw}`
    }
    if (request.patchType === 'merge' && !request.mutations)
      return void patched.set(uid, { before, version, pass })
    const seizure = patched.get(uid)
    patched.delete(uid)
    if (request.mutations) return undefined
    if (isNeedlessAdoption(before, after)) return `${what} adopts what is a copy already`
    if (!seizure || seizure.version !== before.metadata.resourceVersion) return undefined
    const states = [seizure.before, before, after] as const
    // A later pass may apply another revision.
    const emptied = seizure.pass === pass && needlessEmptying(states)
    if (emptied) return `${what} puts back /${emptied.join('/')}, which was removed for nothing`
    const claimed = seizure.pass === pass && seizure.before.metadata.managedFields && needlessClaim(states)
    if (claimed) return `${what} follows a needless claim to all of ${describeMember(claimed)}`
    const path = needlessRemoval(chronicle, cluster, states)
    return path && `${what} removes all of /${path.join('/')}, and would be valid with some of it`
  })
  return { ...writes, ...removalTrials() }
})
