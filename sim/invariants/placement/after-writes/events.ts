import { valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, type KubeObject, type ObjectRef } from '../../../../core/objects/object.js'
import { succeeded } from '../../../../core/programs/wire.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { Write } from '../../../world/served.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { annotationOf, isKept, isOurKind, markedOwner } from '../model/marks.js'
import { contentOf, differingPaths, overlap, type Path } from '../model/paths.js'
import { conditionOf, isPlacement } from '../model/placement.js'
import { REPLICAS } from '../model/shape.js'
import { isStopped } from '../model/stages.js'
import { placementInvariant } from '../past/placement-invariant.js'

/** An event, as far as the rules say what it is. */
interface Occasion {
  /** The uid of what it regards, its type and its reason. */
  readonly key: string
  readonly description: string
}

const occasion = (regarding: KubeObject | ObjectRef, uid: unknown, what: string): Occasion => ({
  key: `${String(uid)} ${what}`,
  description: `the event "${what}" about ${describeRef(regarding)}`,
})

/** The events that a stored status earns. `Matched` and `Drained` earn none. */
function earnedByStatus({ before, after }: Write): Occasion[] {
  if (!isPlacement(after)) return []
  const halts =
    isStopped(after.status?.rollout) && !(isPlacement(before) && isStopped(before.status?.rollout))
  const changes = (after.status?.conditions ?? []).flatMap(({ type, status, reason }) => {
    const old = isPlacement(before) ? conditionOf(before, type) : undefined
    const wasFalse = old?.status === 'False'
    const isNews = status === 'False' ? !wasFalse || old.reason !== reason : status === 'True' && wasFalse
    const what = `${status === 'False' ? 'Warning' : 'Normal'} ${reason}`
    return isNews && !['Matched', 'Drained'].includes(type) ? [occasion(after, after.metadata.uid, what)] : []
  })
  return halts ? [...changes, occasion(after, after.metadata.uid, 'Warning RolloutHalted')] : changes
}

/** What a write put back on a copy whose wanted content has not changed. A count may be a share's, and no repair. */
export function repairedPaths({ actor, before, after }: Write): Path[] {
  if (actor !== 'controllers' || !before || !after || markedOwner(before) === undefined) return []
  const isAsWanted = ['placed-by', 'placed-digest'].every(
    (mark) =>
      annotationOf(after, mark) !== undefined && annotationOf(before, mark) === annotationOf(after, mark),
  )
  return isAsWanted
    ? differingPaths(contentOf(before), contentOf(after)).filter((path) => !overlap(path, REPLICAS))
    : []
}

/** The events that a write to a member earns. A replacement starts as a delete does. */
function earnedByCopy(write: Write, request: MutatedRequest): Occasion[] {
  const { before, after } = write
  const owner = before && markedOwner(before)
  if (!before || owner === undefined) return []
  const earned = (reason: string): Occasion[] => [occasion(before, before.metadata.uid, `Normal ${reason}`)]
  if (request.verb === 'delete') return before.metadata.deletionTimestamp ? [] : earned('Deleted')
  if (after && markedOwner(after) === undefined && isKept(after) && !request.mutations) return earned('Kept')
  if (after && (markedOwner(after) ?? owner) !== owner) return earned('HandedOver')
  return !request.mutations && repairedPaths(write).length > 0 ? earned('DriftRepaired') : []
}

/** Reasons that tell of the same occasion as another. */
const SYNONYMS = new Map<unknown, string>([
  ['Replaced', 'Deleted'],
  ['RolloutRolledBack', 'RolloutHalted'],
])

export const occurrences = (event: KubeObject | undefined): number =>
  event ? Number(valueAt(event, 'series', 'count') ?? 1) : 0

/** The event that the controllers recorded in a write, and how many more times. */
function recordedIn({
  actor,
  before,
  after,
}: Write): (Occasion & { regarding: ObjectRef; count: number }) | undefined {
  const regarding = (after?.['regarding'] ?? after?.['involvedObject']) as ObjectRef | undefined
  if (actor !== 'controllers' || after?.kind !== 'Event' || !regarding) return undefined
  const what = `${String(after['type'])} ${SYNONYMS.get(after['reason']) ?? String(after['reason'])}`
  return {
    ...occasion(regarding, valueAt(regarding, 'uid'), what),
    regarding,
    count: occurrences(after) - occurrences(before),
  }
}

export const oneEventPerTransition: BuiltInInvariant = placementInvariant('one-event-per-transition', () => {
  const credit = new Map<string, number>()
  const add = (key: string, amount: number): number => {
    const balance = (credit.get(key) ?? 0) + amount
    if (balance === 0) credit.delete(key)
    else credit.set(key, balance)
    return balance
  }
  return {
    afterWrite(write) {
      for (const { key } of earnedByStatus(write)) add(key, 1)
      const event = recordedIn(write)
      if (!event || !isOurKind(event.regarding) || add(event.key, -event.count) >= 0) return undefined
      return `${event.description} has no stored transition of its own`
    },
  }
})

/** A flood is limited, so beyond this many of one object and reason no event is owed. */
const FLOOD = 10

/** Each event that was earned is recorded, unless a fault could have lost it. */
export const earnedEventsSent: BuiltInInvariant = placementInvariant('earned-events-sent', (chronicle) => {
  const owed = new Map<
    string,
    Occasion & { cluster: string; earned: number; sent: number; sinceMs: number }
  >()
  const refusedAtMs = new Map<string, number>()
  return {
    afterRequest({ actor, cluster, request, response, writes }, fleet) {
      if (actor !== 'controllers') return
      if (request.kind === 'Event' && !succeeded(response)) refusedAtMs.set(cluster, fleet.now())
      for (const write of writes) {
        for (const each of cluster === fleet.hub
          ? earnedByStatus(write)
          : earnedByCopy(write, request as MutatedRequest)) {
          const debt = owed.get(each.key) ?? {
            ...each,
            cluster,
            earned: 0,
            sent: 0,
            sinceMs: chronicle.actingSinceMs(),
          }
          owed.set(each.key, { ...debt, earned: debt.earned + 1 })
        }
        const event = recordedIn(write)
        const debt = event && owed.get(event.key)
        if (debt && (debt.sent += event.count) >= debt.earned && debt.earned < FLOOD) owed.delete(debt.key)
      }
    },
    atRest() {
      const lostAtMs = (cluster: string): number =>
        Math.max(
          chronicle.restartedAtMs,
          chronicle.troubledAtMs.get(cluster) ?? 0,
          refusedAtMs.get(cluster) ?? 0,
        )
      const debt = [...owed.values()].find(
        ({ cluster, earned, sinceMs }) => earned < FLOOD && lostAtMs(cluster) < sinceMs,
      )
      return debt && `${debt.description} was earned, and never recorded in ${debt.cluster}`
    },
  }
})
