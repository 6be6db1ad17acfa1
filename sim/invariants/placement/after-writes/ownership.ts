import { valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, groupKind, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import type { BuiltInInvariant, OurWrite } from '../../invariant.js'
import {
  annotationOf,
  isContainer,
  isUnclaimedNamespace,
  labelOf,
  markedOwner,
  ownerNameOf,
} from '../model/marks.js'
import { entryOf, isSchedulable, isSenior, matches, type Placement } from '../model/placement.js'
import type { Chronicle } from '../past/chronicle.js'
import { MEMORY_MS } from '../past/recent-past.js'
import { hasWanted, rivalsFor } from '../past/wants.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'
import { isSharedDependency } from '../model/dependencies.js'
import { isWide, wideSelectionOf } from '../model/wide-selection.js'
import { isPicked, isSettledOn } from '../model/membership.js'

/** The placement that a write speaks for, if its body says. */
const writerOf = ({ request }: OurWrite): string | undefined =>
  annotationOf(request.body, 'placed-by') ?? undefined

const adopts = (placement: Placement | undefined): boolean => placement?.spec.whenExists === 'Adopt'

function trespassOf(chronicle: Chronicle, write: OurWrite): string | undefined {
  const { cluster, before, request } = write
  if (!before || isUnclaimedNamespace(before)) return undefined
  const [owner, writer] = [markedOwner(before), writerOf(write)]
  const what = `${describeRef(before)} in ${cluster}`
  if (writer === undefined) {
    if (owner !== undefined || before.kind === 'Event') return undefined
    return `${what} is not a copy, and was ${request.verb === 'delete' ? 'deleted' : 'changed'}`
  }
  if (writer === (owner ?? annotationOf(before, 'orphaned-by'))) return undefined
  const outranks = isSharedDependency(before) && !isSharedDependency(request.body as KubeObject)
  if (owner !== undefined && !outranks && hasWanted(chronicle, owner, cluster, before))
    return `${writer} took ${what} while ${owner} wanted it`
  const isHandedOver = owner !== undefined && (isContainer(before) || chronicle.statesOf(owner).some(Boolean))
  return isHandedOver || chronicle.statesOf(writer).some(adopts)
    ? undefined
    : `${writer} overwrote ${what}, which is not its own`
}

/** A write that could have landed on another object than the one that was judged. */
function missingGuard({ cluster, before, after, request }: OurWrite): string | undefined {
  const { verb, patchType, body } = request
  const isOfCopy =
    (before && markedOwner(before)) ?? (patchType === 'apply' && markedOwner(body as KubeObject))
  const guards = valueAt(body, verb === 'delete' ? 'preconditions' : 'metadata')
  const keys = before ? ['uid', 'resourceVersion'] : ['resourceVersion']
  const missing = isOfCopy ? keys.find((key) => !valueAt(guards, key)) : undefined
  return (
    missing &&
    `the write of ${describeRef((after ?? before) as KubeObject)} in ${cluster} names no ${missing}, and could hit another's object`
  )
}

export const foreignUntouched: BuiltInInvariant = placementInvariant('foreign-untouched', (chronicle) =>
  onOurWrites('members', (write) => trespassOf(chronicle, write) ?? missingGuard(write)),
)

/** The placement that a write gave a copy to, by creating it or by taking it. */
function gainerOf({ before, after }: OurWrite): string | undefined {
  const owner = after && markedOwner(after)
  return before && markedOwner(before) === owner ? undefined : owner
}

export const recordedBeforeCreate: BuiltInInvariant = placementInvariant(
  'recorded-before-create',
  (chronicle) =>
    onOurWrites('members', (write) => {
      const { cluster, after } = write
      const owner = gainerOf(write)
      if (owner === undefined || owner !== writerOf(write)) return undefined
      const states = chronicle.statesOf(owner)
      const isRecorded = states.some(
        (state) =>
          state &&
          isSettledOn(state, cluster) &&
          state.status?.kinds?.some((kind) => groupKind(kind) === groupKind(after as KubeObject)),
      )
      const hasGone = states[0]?.metadata.uid !== annotationOf(write.request.body, 'placed-by-uid')
      return isRecorded || hasGone
        ? undefined
        : `${describeRef(after as KubeObject)} was placed in ${cluster} before the hub recorded that member and kind`
    }),
)

/** A pass that waits for one slow member is still acting on what it read before that. */
const LONGEST_PASS_MS = 60_000

function overreachOf(
  chronicle: Chronicle,
  writer: string,
  cluster: string,
  copy: KubeObject,
): string | undefined {
  const sinceMs = chronicle.actingSinceMs() - LONGEST_PASS_MS
  const states = chronicle.statesOf(writer, sinceMs).filter((state) => state !== undefined)
  const namespace = states[0]?.metadata.namespace
  if (namespace !== undefined && copy.metadata.namespace !== namespace) return 'it lies outside its namespace'
  const active = states.filter((state) => !state.metadata.deletionTimestamp && isSchedulable(state))
  if (active.length === 0) return 'it has nothing to roll out'
  const labelStates = chronicle.past.labelStates(cluster, sinceMs)
  const selects = active.some(
    (state) =>
      isPicked(state, cluster) &&
      labelStates.some((labels) => labels && matches(state.spec.clusterSelector, labels)),
  )
  return selects ? undefined : 'it does not select that member'
}

/** One that only needs the object does not come before one that selects it, nor does one that cannot unwrap. */
function comesFirst(chronicle: Chronicle, rival: Placement | undefined, copy: KubeObject): boolean {
  if (!rival) return false
  const identity = identityOf(copy)
  const mayBeSlow = 'rollout' in rival.spec || 'suspend' in rival.spec
  const outranks = (resource: KubeObject | undefined): boolean =>
    !!resource && ((isSharedDependency(copy) && !mayBeSlow) || !isSharedDependency(resource))
  const toRun = chronicle.revisionToRun(rival)
  // Until the revision that it is pinned to is there, it is halted.
  const pinned = rival.spec.revision === undefined ? undefined : toRun?.primary()
  if (pinned && !chronicle.past.objectStates(pinned, chronicle.actingSinceMs()).every(Boolean)) return false
  // Its spec may be ahead of its latest revision.
  const followsHub = rival.spec.revision === undefined && rival.spec.resourceSelectors.some(isWide)
  return (
    outranks(toRun?.content()?.resources.get(identity)) &&
    (!followsHub || outranks(wideSelectionOf(rival, chronicle.fleet)?.objects.get(identity)))
  )
}

/** An older placement that any cache which shows this one shows as wanting the object. */
function seniorRivalOf(
  chronicle: Chronicle,
  writer: string,
  cluster: string,
  copy: KubeObject,
  mustAdopt: boolean,
): Placement | undefined {
  const placement = chronicle.placements.get(writer)
  if (!placement || chronicle.placements.size < 2) return undefined
  // An elder whose objects cannot be read is taken to be halted, and is not waited for.
  if (chronicle.refusedReadAtMs >= chronicle.actingSinceMs()) return undefined
  const bornMs = Math.max(
    chronicle.ownerRecord(placement.metadata.uid).firstSeenMs,
    chronicle.fleet.now() - MEMORY_MS,
  )
  const sinceMs = Math.min(bornMs, chronicle.actingSinceMs())
  return rivalsFor(chronicle, writer, cluster, copy, sinceMs).find(
    (rival) =>
      isSenior(rival, placement) &&
      entryOf(rival, cluster)?.state !== 'Failed' &&
      chronicle
        .statesOf(ownerNameOf(rival), sinceMs)
        .every((state) => comesFirst(chronicle, state, copy) && (!mustAdopt || adopts(state))),
  )
}

export const writesOnlyWanted: BuiltInInvariant = placementInvariant('writes-only-wanted', (chronicle) =>
  onOurWrites('members', (write) => {
    const { cluster, before, after, request } = write
    const writer = writerOf(write)
    if (writer === undefined || !after || request.patchType !== 'apply') return undefined
    const isFree = !before || (labelOf(before, 'placed-by') ?? markedOwner(before)) === undefined
    const senior =
      isFree && !isContainer(after) ? seniorRivalOf(chronicle, writer, cluster, after, !!before) : undefined
    const objection = senior
      ? `the older ${ownerNameOf(senior)} wants it`
      : overreachOf(chronicle, writer, cluster, after)
    return objection && `${writer} wrote ${describeRef(after)} in ${cluster}, although ${objection}`
  }),
)
