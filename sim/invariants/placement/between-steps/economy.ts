import { jsonEqual } from '../../../../core/objects/json/fields.js'
import {
  describeRef,
  groupKind,
  type Kind,
  type KubeObject,
  type ObjectRef,
} from '../../../../core/objects/object.js'
import { isWrite, succeeded } from '../../../../core/programs/wire.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { Served, Write } from '../../../world/served.js'
import type { BuiltInInvariant, Inspection } from '../../invariant.js'
import { resourcesIn } from '../at-rest/assignment.js'
import { isSharedDependency } from '../model/dependencies.js'
import { isContainer, isOurKind, labelOf, markedOwner, SYSTEM_NAMESPACE } from '../model/marks.js'
import { FLEET_MEMBER } from '../model/membership.js'
import { conditionOf, isPlacement, type Placement } from '../model/placement.js'
import { indexOfPiece, isPrimary } from '../model/revisions.js'
import { servedKind } from '../model/server.js'
import { isWide } from '../model/wide-selection.js'
import type { Chronicle } from '../past/chronicle.js'
import { placementInvariant } from '../past/placement-invariant.js'

/** The fields of a spec that may keep a placement looking at its members, or at the clock. */
const RESTLESS_FIELDS = ['rollout', 'pick', 'replicas', 'suspend', 'revision', 'whenExists']
/** The placement is read by each pass, before a revision is made, and before a delete. */
const READS_A_WRITE = 3

/** A copy without its label is in no cache, and has to be looked at again and again. */
const isAllWatched = (chronicle: Chronicle): boolean =>
  chronicle.fleet
    .clusters()
    .every(({ name }) => chronicle.copiesIn(name).every((copy) => labelOf(copy, 'placed-by')))

const isSettled = (placement: Placement): boolean =>
  !RESTLESS_FIELDS.some((field) => field in placement.spec) &&
  !placement.metadata.deletionTimestamp &&
  !placement.status?.workloads &&
  placement.status?.observedGeneration === placement.metadata.generation &&
  ['Synced', 'Matched'].every((type) => conditionOf(placement, type)?.status === 'True') &&
  !!placement.status?.clusters?.every(({ state }) => state === 'Synced')

/** What the caches are kept to. */
const scopeOf = ({ metadata, status }: Placement): unknown => [
  metadata.uid,
  metadata.generation,
  status?.kinds,
]

/** The runtime fills its caches by lists that name a version or have failed, and tells clusters apart by `kube-system`. */
function isLiveRead(served: Served): boolean {
  const { actor, request, response } = served
  const isAsked =
    ['get', 'discover'].includes(request.verb) ||
    (request.verb === 'list' && !request.resourceVersion && succeeded(response))
  return (
    actor === 'controllers' &&
    isAsked &&
    request.kind !== FLEET_MEMBER.kind &&
    nameOf(served) !== 'Namespace kube-system'
  )
}

const isSmooth = ({ request, response }: Served): boolean =>
  !isWrite(request) || (succeeded(response) && !(request as MutatedRequest).mutations)

/** A second placement, or a kind, may come and go between two silences. A kind's going may show only in a revision. */
function shiftsScope(chronicle: Chronicle, { before, after }: Write, placement: Placement): boolean {
  if (isPlacement(after)) return !jsonEqual(scopeOf(after), scopeOf(placement))
  if (before || !after || !isPrimary(after)) return false
  const revision = chronicle.ownerRecord(placement.metadata.uid).revisions.get(indexOfPiece(after))
  const kinds = new Set([...resourcesIn(revision).values()].map(groupKind))
  return !!placement.status?.kinds?.some((kind) => !kinds.has(groupKind(kind)))
}

const nameOf = ({ request }: Served): string => describeRef(request as ObjectRef)

/** The members that one edit has left unsettled, if another came while it was being answered. */
function unsettledAtSecondEdit(served: readonly Served[]): Set<string> {
  const writes = served.flatMap((each) => each.writes)
  const begun = served.findIndex(({ actor }) => actor === 'controllers')
  if (!served.slice(begun).some(({ actor }) => actor === 'user')) return new Set()
  const entries = writes.flatMap(({ after }) => (isPlacement(after) && after.status?.clusters) || [])
  return new Set(entries.filter(({ state }) => state !== 'Synced').map(({ name }) => name))
}

/**
 * A member is asked about a copy that is edited there or goes, or that a webhook has made look edited, and about the
 * namespace of a new one.
 */
function needlessOnMember(chronicle: Chronicle, served: readonly Served[], hub: string): Served | undefined {
  const writes = served.filter(({ cluster }) => cluster !== hub).flatMap((each) => each.writes)
  const careful = unsettledAtSecondEdit(served)
  const causes = new Set(
    writes.flatMap(({ cluster, actor, before, after }) => {
      const object = (after ?? before) as KubeObject
      const isAsked = actor !== 'controllers' || !after || !markedOwner(after) || isSharedDependency(after)
      const namespace = before ? [] : [`Namespace ${object.metadata.namespace}`]
      return isAsked || careful.has(cluster) ? [describeRef(object), ...namespace] : namespace
    }),
  )
  const isHooked = ({ cluster, request, response }: Served): boolean =>
    request.verb === 'get' &&
    succeeded(response) &&
    !!chronicle.copyRecord(cluster, response.body as KubeObject).applied?.mutations.length
  return served.find(
    (each) =>
      each.cluster !== hub &&
      isLiveRead(each) &&
      each.request.verb !== 'discover' &&
      !causes.has(nameOf(each)) &&
      !isHooked(each),
  )
}

/** Beside the placement itself, the hub is asked only to make a revision, to prune one, or to let a copy go. */
function needlessOnHub(served: readonly Served[], hub: string, placement: Placement): Served | undefined {
  const ours = served.filter(({ actor }) => actor === 'controllers').flatMap(({ writes }) => writes)
  const parts = ours.filter(({ before, after }) => isPrimary((after ?? before) as KubeObject))
  const letsGo = ours.some(
    ({ before, after }) => before && markedOwner(before) && !(after && markedOwner(after)),
  )
  const changes = served.flatMap(({ writes }) => writes).length
  const edits = served.filter(({ actor }) => actor !== 'controllers')
  const hasMoved = edits.some(({ cluster, request }) => cluster === hub && !isOurKind(request))
  const reads = served.filter((each) => each.cluster === hub && isLiveRead(each))
  const of = (kind: string): Served[] =>
    reads.filter(({ request }) => request.kind === kind && request.verb !== 'discover')
  // One more may be left over from an earlier wait.
  const surplus = of(placement.kind)[READS_A_WRITE * (changes - edits.length) + edits.length + 1]
  if (surplus || letsGo || edits.length > 1) return surplus
  if (!hasMoved) return reads.find(({ request }) => request.kind !== placement.kind)
  const storesSecrets = ours.some(
    ({ after }) => after?.kind === 'Secret' && after.metadata.namespace === SYSTEM_NAMESPACE,
  )
  return (
    of(`${placement.kind}Snapshot`)[Math.max(1, 2 * parts.length - 1)] ??
    of('Namespace').find((each) => nameOf(each).endsWith(SYSTEM_NAMESPACE) && !storesSecrets)
  )
}

type Selector = Placement['spec']['resourceSelectors'][number]

/** These tell the hub which kinds and namespaces there are. */
const DIRECTORIES = ['Namespace', 'CustomResourceDefinition', 'APIService']

/** Each watch needs a right. Only a wide selector brings in Secrets, and none the hub's cluster-scoped objects. */
function isNeedlessWatch(
  fleet: Inspection,
  cluster: string,
  watched: Kind,
  selectors: readonly Selector[],
  owners: ReadonlySet<string>,
): boolean {
  if (selectors.some(({ kind }) => kind === watched.kind)) return false
  if (isOurKind(watched) && watched.kind.endsWith('Snapshot'))
    return !owners.has(watched.kind.replace('Snapshot', ''))
  if (watched.kind === 'Secret') return !selectors.some(isWide)
  return (
    cluster === fleet.hub &&
    !isOurKind(watched) &&
    !DIRECTORIES.includes(watched.kind) &&
    servedKind(fleet.server(cluster), watched)?.namespaced === false
  )
}

/** Once a placement is synced, it works from its caches: a fleet of any size costs only what changes in it. */
export const noNeedlessReads: BuiltInInvariant = placementInvariant('no-needless-reads', (chronicle) => {
  const { placements } = chronicle
  let earlier: Placement | undefined
  const selectors: Selector[] = []
  /** The kinds of placement that there have been. */
  const owners = new Set<string>()
  const newWatches = new Set<string>()
  return {
    afterWrite({ before, after }) {
      if (!isPlacement(after) || after.metadata.generation === before?.metadata.generation) return
      selectors.push(...after.spec.resourceSelectors)
      owners.add(after.kind)
    },
    observe(happening) {
      if (happening.type !== 'watch' || happening.actor !== 'controllers') return undefined
      const { cluster, request } = happening
      newWatches.add(`${cluster} ${request.kind}`)
      return isNeedlessWatch(chronicle.fleet, cluster, request, selectors, owners)
        ? `the kind ${request.kind} is watched in ${cluster}, although no placement can have one`
        : undefined
    },
    atSilence({ served: all, hasFleetChanged }, { hub }) {
      // A list that a watch follows has filled a cache, as when a kind is back.
      const served = all.filter(
        ({ cluster, request }) => request.verb !== 'list' || !newWatches.has(`${cluster} ${request.kind}`),
      )
      newWatches.clear()
      const [only, ...others] = placements.values()
      const before = earlier
      const isCalm = only && others.length === 0 && isSettled(only) && isAllWatched(chronicle)
      const after = (earlier = isCalm ? only : undefined)
      if (!before || !after || hasFleetChanged || !jsonEqual(scopeOf(before), scopeOf(after)))
        return undefined
      if (!served.every(isSmooth) || served.some(({ request }) => isWrite(request) && isContainer(request)))
        return undefined
      if (served.some(({ writes }) => writes.some((write) => shiftsScope(chronicle, write, after))))
        return undefined
      const read = needlessOnMember(chronicle, served, hub) ?? needlessOnHub(served, hub, after)
      return read && `the request to ${read.request.verb} ${nameOf(read)} in ${read.cluster} had no cause`
    },
  }
})
