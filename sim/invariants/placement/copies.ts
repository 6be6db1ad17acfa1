import { describeRef, type KubeObject } from '../../../core/objects/object.js'
import type { BuiltInInvariant, FleetState, Probes } from '../invariant.js'
import type { Served, Write } from '../../world/served.js'
import {
  annotationOf,
  isContainer,
  isCopyOf,
  isModelled,
  isOrdinary,
  isPlacement,
  isUninstalled,
  markedOwner,
  matches,
  type Placement,
  placementNamed,
  placementsIn,
  plainObjectsIn,
  selects,
} from './model.js'
import { RecentPast } from './recent-past.js'

type Judge = (write: Write, fleet: FleetState, past: RecentPast, served: Served) => string | undefined

/** Judges each write of the controllers, in the light of the last moment. */
function probesOf(judge: Judge, fleet: FleetState): Probes {
  const past = new RecentPast()
  past.noteFleet(fleet)
  return {
    observe: ({ type }) => void (type === 'fleet' && past.noteFleet(fleet)),
    afterRequest(served) {
      for (const write of served.writes) past.noteWrite(write, fleet)
      const writes = served.actor === 'controllers' ? served.writes : []
      return writes.map((write) => judge(write, fleet, past, served)).find(Boolean)
    },
  }
}

const judging = (name: string, judge: Judge): BuiltInInvariant => ({
  name,
  controller: 'placement',
  start: (fleet) => probesOf(judge, fleet),
})

function placementStates(
  owner: string | undefined,
  fleet: FleetState,
  past: RecentPast,
): (Placement | undefined)[] {
  const placement = owner === undefined ? undefined : placementNamed(fleet, owner)
  return placement ? past.objectStates<Placement>(placement, fleet) : [undefined]
}

/** Whether the placement that wrote these marks fitted at some point of the last moment, or has gone. */
function writerEver(
  marked: unknown,
  fleet: FleetState,
  past: RecentPast,
  fits: (placement: Placement) => unknown,
): boolean {
  const states = placementStates(annotationOf(marked, 'placed-by'), fleet, past)
  return (
    states[0]?.metadata.uid !== annotationOf(marked, 'placed-by-uid') ||
    states.some((placement) => placement && fits(placement))
  )
}

/** Whether the owner wanted the copy in the member throughout the last moment. False if the model cannot tell. */
function wasWanted(
  copy: KubeObject,
  cluster: string,
  fleet: FleetState,
  past: RecentPast,
  keepsOrphans: boolean,
): boolean {
  return placementStates(markedOwner(copy), fleet, past).every((placement) => {
    if (!placement) return false
    if (placement.metadata.deletionTimestamp) return keepsOrphans && placement.spec.whenDeleted === 'Orphan'
    return (
      isModelled(placement) &&
      placement.spec.revision === undefined &&
      past
        .labelStates(cluster, fleet)
        .every((labels) => labels && matches(placement.spec.clusterSelector, labels)) &&
      past
        .objectStates(copy, fleet)
        .every((source) => source && isOrdinary(source) && selects(placement, source))
    )
  })
}

const isDelete = ({ request }: Served): boolean => request.verb === 'delete'

const foreignUntouched = judging('foreign-untouched', ({ cluster, before }, fleet, past, served) => {
  if (cluster === fleet.hub || !before || annotationOf(before, 'unclaimed-namespace') !== undefined)
    return undefined
  const owner = markedOwner(before)
  const body = 'body' in served.request ? served.request.body : undefined
  const writer = annotationOf(body, 'placed-by') ?? undefined
  const what = `${describeRef(before)} in ${cluster}`
  const isAdopting = (placement: Placement | undefined): boolean => placement?.spec.whenExists === 'Adopt'
  if (writer === undefined) {
    // An adoption's first write may carry no marks.
    const mayBeAdopted =
      !isDelete(served) &&
      placementsIn(fleet).some((each) => past.objectStates<Placement>(each, fleet).some(isAdopting))
    return owner === undefined && !mayBeAdopted
      ? `${what} is not a copy, and was ${isDelete(served) ? 'deleted' : 'changed'}`
      : undefined
  }
  if (writer === (owner ?? annotationOf(before, 'orphaned-by'))) return undefined
  const isHandedOver =
    owner !== undefined && (isContainer(before) || placementStates(owner, fleet, past).some(Boolean))
  if (!isHandedOver && !writerEver(body, fleet, past, isAdopting))
    return `${writer} overwrote ${what}, which is not its own`
  return wasWanted(before, cluster, fleet, past, false)
    ? `${writer} adopted ${what} while ${owner} wanted it`
    : undefined
})

const deletesOnlyUnwanted = judging('deletes-only-unwanted', ({ cluster, before }, fleet, past, served) => {
  if (cluster === fleet.hub || !before || !isDelete(served)) return undefined
  const sourceUid = annotationOf(before, 'source-uid')
  const isReplaced = sourceUid !== undefined && sourceUid !== fleet.get(before)?.metadata.uid
  return isContainer(before) || (!isReplaced && wasWanted(before, cluster, fleet, past, true))
    ? `${describeRef(before)} was deleted from ${cluster} although it had to stay`
    : undefined
})

const recordedBeforeCreate = judging('recorded-before-create', ({ cluster, before, after }, fleet, past) => {
  if (cluster === fleet.hub || before || !after || !markedOwner(after)) return undefined
  const isRecorded = writerEver(
    after,
    fleet,
    past,
    ({ status }) =>
      status?.departedClusters?.includes(cluster) ||
      status?.clusters?.some(({ name, mayHoldCopies }) => name === cluster && mayHoldCopies),
  )
  return isRecorded
    ? undefined
    : `${describeRef(after)} was created in ${cluster} before the hub recorded that member`
})

const holdsFinalizer = (object: KubeObject | undefined): boolean =>
  !!object?.metadata.finalizers?.includes('fleetwright.dev/copies')

/** Keeps count of the objects in each cluster that bear each placement's uid. */
function countCopies(counts: Map<string, number>, { cluster, before, after }: Write): void {
  for (const [object, change] of [
    [after, 1],
    [before, -1],
  ] as const) {
    const uid = annotationOf(object, 'placed-by-uid')
    if (uid === undefined) continue
    const key = `${cluster} ${uid}`
    const count = (counts.get(key) ?? 0) + change
    if (count === 0) counts.delete(key)
    else counts.set(key, count)
  }
}

const leavingNothing =
  (counts: ReadonlyMap<string, number>): Judge =>
  ({ before, after }, fleet, past) => {
    if (!before || !isPlacement(before) || !holdsFinalizer(before) || holdsFinalizer(after)) return undefined
    if ((before as Placement).spec.whenDeleted === 'Orphan' || isUninstalled(before, fleet)) return undefined
    for (const { name } of fleet.clusters()) {
      if (name === fleet.hub || !counts.has(`${name} ${before.metadata.uid}`)) continue
      if (past.labelStates(name, fleet).includes(undefined)) continue
      const left = plainObjectsIn(fleet, name).find((object) => isCopyOf(before, object))
      if (left) return `${describeRef(before)} was let go while ${name} still held ${describeRef(left)}`
    }
    return undefined
  }

const deletionLeavesNothing: BuiltInInvariant = {
  name: 'deletion-leaves-nothing',
  controller: 'placement',
  start(fleet) {
    const counts = new Map<string, number>()
    return { ...probesOf(leavingNothing(counts), fleet), afterWrite: (write) => countCopies(counts, write) }
  },
}

/** What must hold after each write to a member. */
export const copyInvariants: readonly BuiltInInvariant[] = [
  foreignUntouched,
  deletesOnlyUnwanted,
  recordedBeforeCreate,
  deletionLeavesNothing,
]
