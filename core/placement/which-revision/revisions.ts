import * as E from 'fp-ts/lib/Either.js'
import type { Failure } from '../../objects/errors/render.js'
import type { Member } from '../../objects/fleet.js'
import type { Revision } from '../../snapshots/revision.js'
import { causeFirst, fitMessage, NOTE_BYTES } from '../api/messages.js'
import type { Policy } from '../api/policy.js'
import type { Verdict } from '../api/problems.js'
import type { Progress } from '../api/rollout.js'
import { DEFAULT_REVISION_HISTORY_LIMIT, type PlacementSpec } from '../api/spec.js'
import type { PlacementStatus } from '../api/status.js'
import type { Turns } from './progress.js'
import type { OpenedRevision } from './stored-overrides.js'

/** The revision that each selected member should run, by name. Undefined leaves a member as it is. */
export type MemberRevisions = ReadonlyMap<string, Revision | undefined>

/** Without stages, every member runs the placement's revision. With them, the one that it has had its turn for. */
export function revisionsByMember(
  members: readonly Member[],
  revision: Revision,
  staged?: { readonly turns: Turns; readonly stored: readonly Revision[] },
): MemberRevisions {
  const byIndex = new Map<number | undefined, Revision>(staged?.stored.map((each) => [each.index, each]))
  return new Map(members.map(({ name }) => [name, staged ? byIndex.get(staged.turns.get(name)) : revision]))
}

/** The revisions that members run in a staged rollout, or may yet be given, and the one with their overrides. */
export function revisionsInUse(progress: Progress | undefined): number[] {
  if (progress === undefined) return []
  const { completeRevision, passed = [], given = [], overridesFrom = -1 } = progress
  const used = [progress, ...passed, ...given].map(({ revision }) => revision).concat(completeRevision ?? [])
  return used.some((index) => index < overridesFrom) ? [...used, overridesFrom] : used
}

/** Each revision's overrides. Without stages they are the spec's. Undefined if they could not be read. */
export function overridesIn(
  { spec, overrides }: Policy,
  progress: Progress | undefined,
  opened: readonly OpenedRevision[],
): (revision: Revision) => Policy['overrides'] | undefined {
  const stored = new Map(opened.map((each) => [each.revision.index, each.overrides]))
  const { overridesFrom = -1 } = progress ?? {}
  return ({ index }) =>
    spec.rollout ? (stored.get(index) ?? (index < overridesFrom ? stored.get(overridesFrom) : [])) : overrides
}

/** The revisions whose objects reachable members may still hold. */
interface LastRun {
  readonly completed: readonly number[]
  /** A member that is catching up may have part of any revision after this one. */
  readonly begunAfter?: number
}

export function lastRunRevisions(status: PlacementStatus, members: readonly Member[]): LastRun {
  const silent = new Set(members.filter(({ reachable }) => !reachable).map(({ name }) => name))
  const running = (status.clusters ?? []).filter(({ name }) => !silent.has(name))
  const oldest = running
    .filter(({ state, mayHoldCopies }) => mayHoldCopies && state !== 'Synced' && state !== 'Suspended')
    .reduce((least, { revision = -1 }) => Math.min(least, revision), Infinity)
  const completed = [status, ...running].flatMap(({ revision }) => revision ?? [])
  return { completed, begunAfter: oldest === Infinity ? undefined : oldest }
}

/** What pruning must leave: the newest revisions, the placement's own, and those that members run. */
export const revisionsToKeep = (
  spec: PlacementSpec,
  status: PlacementStatus,
): { readonly limit: number; readonly keep: readonly number[] } => ({
  limit: spec.revisionHistoryLimit ?? DEFAULT_REVISION_HISTORY_LIMIT,
  keep: [status, ...(status.clusters ?? [])]
    .flatMap(({ revision }) => revision ?? [])
    .concat(revisionsInUse(status.rollout)),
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
