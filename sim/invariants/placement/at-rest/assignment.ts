import type { KubeObject } from '../../../../core/objects/object.js'
import {
  fleetMemberOf,
  isLeaving,
  isPicked,
  isSettledOn,
  saysCordon,
  saysDrain,
} from '../model/membership.js'
import { matches, type Placement } from '../model/placement.js'
import type { StoredRevision } from '../model/revisions.js'
import type { Member } from '../model/shape.js'
import { goalIn, isStaged, turnsOf } from '../model/stages.js'
import type { Chronicle } from '../past/chronicle.js'

type FleetMember = Member & { readonly reachable: boolean }

/** What stages, picks and cordons add to a standing. */
export interface Assignment {
  /** Those that the selector matches, whether or not the placement is on them. */
  readonly matching: readonly FleetMember[]
  /** The objects of the latest revision or the pinned one. They differ from `resources` after a rollback. */
  readonly aim: ReadonlyMap<string, KubeObject>
  /** Each object as the oldest revision in use has it. Stored plans are about these. */
  readonly planned: ReadonlyMap<string, KubeObject>
  /** A drained member is among the cordoned ones. A pick that is leaving counts as drained. */
  readonly cordoned: ReadonlySet<string>
  readonly drained: ReadonlySet<string>
}

const NOTHING: ReadonlyMap<string, KubeObject> = new Map()

export const UNASSIGNED: Assignment = {
  matching: [],
  aim: NOTHING,
  planned: NOTHING,
  cordoned: new Set(),
  drained: new Set(),
}

export const resourcesIn = (revision: StoredRevision | undefined): ReadonlyMap<string, KubeObject> =>
  revision?.content()?.resources ?? NOTHING

/** Where a placement that is running should be, and with what. `latest` may be a pin's. */
export function assignmentOf(
  placement: Placement,
  chronicle: Chronicle,
  fleet: readonly FleetMember[],
  latest: StoredRevision,
): Assignment & {
  readonly members: readonly FleetMember[]
  readonly revision: StoredRevision
  readonly resources: ReadonlyMap<string, KubeObject>
} {
  const matching = fleet.filter(({ labels }) => matches(placement.spec.clusterSelector, labels))
  const closedBy = (says: typeof saysDrain): Set<string> =>
    new Set(
      fleet
        .map(({ name }) => name)
        .filter((name) => says(chronicle.fleet.get(fleetMemberOf(name))) || isLeaving(placement, name)),
    )
  const [cordoned, drained] = [closedBy(saysCordon), closedBy(saysDrain)]
  const members = matching.filter(
    ({ name }) => isPicked(placement, name) && (!cordoned.has(name) || isSettledOn(placement, name)),
  )
  const { revisions } = chronicle.ownerRecord(placement.metadata.uid)
  const progress = isStaged(placement) ? placement.status?.rollout : undefined
  const revision = (progress?.revision === latest.index && revisions.get(goalIn(progress) ?? -1)) || latest
  const inUse = new Set([revision.index, ...(progress ? turnsOf(placement).values() : [])])
  const planned = new Map(
    [...inUse].sort((left, right) => right - left).flatMap((index) => [...resourcesIn(revisions.get(index))]),
  )
  const resources = resourcesIn(revision)
  return { matching, members, revision, resources, aim: resourcesIn(latest), planned, cordoned, drained }
}
