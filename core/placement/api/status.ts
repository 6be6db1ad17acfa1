import { Condition } from '../../conditions/condition.js'
import {
  anything,
  type Codec,
  type Decoded,
  described,
  flag,
  integer,
  listOf,
  oneOf,
  struct,
  text,
} from '../../objects/codecs.js'
import type { KubeObject } from '../../objects/object.js'
import { Choices } from './pick.js'
import { Progress } from './rollout.js'
import type { PlacementSpec } from './spec.js'

// Schedules are JSON text: a server neither prunes that nor lists its keys in `managedFields`.
const ledgerEntry = struct(
  { apiVersion: text, kind: text, name: text },
  {
    namespace: text,
    schedule: described("The adapter's schedule, as JSON.", text),
    capacities: described(
      'By member, how many replicas fitted, when, and since when it refuses, as JSON.',
      text,
    ),
  },
)

const ledger = struct(
  {},
  {
    objects: listOf(ledgerEntry),
    names: described('In a large fleet, "#<position>" in the JSON stands for one of these.', listOf(text)),
    outages: described(
      'Since when members have been unreachable.',
      listOf(struct({ name: text, since: text }, {})),
    ),
    readyDigest: described('Identifies the copies that were last fully ready.', text),
  },
  'keep',
)

export type Ledger = Decoded<typeof ledger>

const sum = struct({ apiVersion: text, kind: text, name: text }, { namespace: text, status: anything })

const memberStatus = struct(
  {
    name: text,
    state: described(
      'Pending is a member that is no longer selected, and whose copies are yet to be removed.',
      oneOf('Synced', 'Progressing', 'Conflict', 'Failed', 'Unreachable', 'Pending', 'Suspended'),
    ),
  },
  {
    reason: described('Why the member is not synced, in one word.', text),
    message: described('Why the member is not synced, and for which object.', text),
    revision: described(
      'The last revision that was rolled out to the member, unless it has none of it.',
      integer(0),
    ),
    observedGeneration: described("The placement's generation at that time.", integer(0)),
    mayHoldCopies: described('Set before the first write to the member. Deletion waits for these.', flag),
  },
  'keep',
)

const status = struct(
  {},
  {
    observedGeneration: described('The generation that this status is about.', integer(0)),
    revision: described('The revision that the members should run.', integer(0)),
    conditions: described(
      'Snapshotted, Matched, Scheduled, Synced, Available and, where they apply, Drained and StatusMirrored.',
      listOf(Condition),
    ),
    clusters: described('Each member that is selected or may hold copies.', listOf(memberStatus)),
    syncedClusters: described('How many of the selected members are synced, such as 2/3.', text),
    rollout: Progress,
    picks: Choices,
    workloads: described("Each scheduled kind's objects, with their members' summed status.", listOf(sum)),
    scheduling: described('What scheduling remembers. It is stored before it is acted on.', ledger),
    kinds: described(
      'The kinds of which members may hold copies, set before the first write of each.',
      listOf(struct({ apiVersion: text, kind: text }, {})),
    ),
    departedClusters: described(
      'Members that left the fleet with copies, which are looked after again if they return.',
      listOf(text),
    ),
  },
  'keep',
)

export type MemberStatus = Decoded<typeof memberStatus>
export type PlacementStatus = Decoded<typeof status>
export const PlacementStatus: Codec<PlacementStatus> = described('How far the placement has got.', status)

/** The members that may hold copies, those that have left the fleet included. */
export function holdersIn({ clusters = [], departedClusters }: PlacementStatus): Set<string> {
  const holders = new Set(departedClusters)
  for (const { name, mayHoldCopies } of clusters) if (mayHoldCopies) holders.add(name)
  return holders
}

/** Copies objects from its own namespace on the hub to members. */
export interface Placement extends KubeObject {
  readonly spec: PlacementSpec
  readonly status?: PlacementStatus
}

/** Copies objects from anywhere on the hub to members. */
export type ClusterPlacement = Placement
