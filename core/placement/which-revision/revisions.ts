import * as E from 'fp-ts/lib/Either.js'
import type { Failure } from '../../objects/errors/render.js'
import type { Member } from '../../objects/fleet.js'
import { matchesSelector } from '../../objects/selectors.js'
import type { Revision } from '../../snapshots/revision.js'
import { causeFirst, fitMessage, NOTE_BYTES } from '../api/messages.js'
import type { Policy } from '../api/policy.js'
import type { Verdict } from '../api/problems.js'
import { DEFAULT_REVISION_HISTORY_LIMIT, type PlacementSpec } from '../api/spec.js'
import type { PlacementStatus } from '../api/status.js'

/** The revision that each selected member should run, by name. */
export type MemberRevisions = ReadonlyMap<string, Revision>

/** Every selected member runs the placement's revision. */
export function revisionsByMember(
  policy: Policy,
  members: readonly Member[],
  revision: Revision,
): MemberRevisions {
  const revisions = new Map<string, Revision>()
  for (const { name, labels } of members)
    if (matchesSelector(policy.members, labels)) revisions.set(name, revision)
  return revisions
}

/** The revisions whose objects reachable members may still hold. */
export function lastRunRevisions(status: PlacementStatus, members: readonly Member[]): ReadonlySet<number> {
  const silent = new Set(members.filter(({ reachable }) => !reachable).map(({ name }) => name))
  const running = (status.clusters ?? []).filter(({ name }) => !silent.has(name))
  return new Set([status, ...running].flatMap(({ revision }) => revision ?? []))
}

/** What pruning must leave: the newest revisions, the placement's own, and those that members run. */
export const revisionsToKeep = (
  spec: PlacementSpec,
  status: PlacementStatus,
): { readonly limit: number; readonly keep: readonly number[] } => ({
  limit: spec.revisionHistoryLimit ?? DEFAULT_REVISION_HISTORY_LIMIT,
  keep: [status, ...(status.clusters ?? [])].flatMap(({ revision }) => revision ?? []),
})

/** The `Snapshotted` condition, from the latest revision or from why there is none to run. */
export function snapshottedVerdict(latest: E.Either<Failure, { readonly index: number }>): Verdict {
  const type = 'Snapshotted'
  return E.isLeft(latest)
    ? {
        type,
        status: 'False',
        reason: latest.left._tag,
        message: fitMessage(causeFirst(latest.left), NOTE_BYTES),
      }
    : { type, status: 'True', reason: type, message: `the latest revision is ${latest.right.index}` }
}
