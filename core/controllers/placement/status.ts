import * as E from 'fp-ts/lib/Either.js'
import { Condition } from '../../conditions/condition.js'
import { reportStatus } from '../../programs/status/report-status.js'
import {
  type Codec,
  decode,
  type Decoded,
  described,
  flag,
  integer,
  listOf,
  oneOf,
  struct,
  text,
} from '../../objects/codecs.js'
import { fleet, type Program, ProgramFailure } from '../../programs/program.js'
import type { Placement } from './api.js'
import { Ledger, Sum } from './ledger.js'

const memberStatus = struct(
  {
    name: text,
    state: described(
      'Pending is a member that is no longer selected, and whose copies are yet to be removed.',
      oneOf('Synced', 'Progressing', 'Conflict', 'Failed', 'Unreachable', 'Pending'),
    ),
  },
  {
    reason: described('Why the member is not synced, in one word.', text),
    message: described('Why the member is not synced, and for which object.', text),
    revision: described('The last revision that was rolled out to the member.', integer(0)),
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
      'Snapshotted, Scheduled, Synced, Available and, if asked for, StatusMirrored.',
      listOf(Condition),
    ),
    clusters: described('Each member that is selected or may hold copies.', listOf(memberStatus)),
    workloads: described("Each scheduled kind's objects, with their members' summed status.", listOf(Sum)),
    scheduling: Ledger,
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

/** A status that cannot be read stops the pass: it is the only record of where the copies are. */
export function statusOf(placement: Placement): PlacementStatus {
  const decoded = decode(PlacementStatus, placement.status ?? {})
  if (E.isLeft(decoded)) throw new ProgramFailure(decoded.left)
  return decoded.right
}

/** The one place where a status is written: if it changed, and if the placement has not. */
export function* writeStatus(placement: Placement, next: PlacementStatus): Program<Placement> {
  const { conditions, ...rest } = next
  const fields = { departedClusters: undefined, scheduling: undefined, workloads: undefined, ...rest }
  return yield* reportStatus(placement, { conditions, fields }, { cluster: (yield* fleet()).hub })
}
