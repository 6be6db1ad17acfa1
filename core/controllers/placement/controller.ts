import * as E from 'fp-ts/lib/Either.js'
import { get } from '../../programs/client.js'
import type { Controller, Target } from '../../programs/controller.js'
import { attempt, fleet, log, now, type Program, ProgramFailure, requeue } from '../../programs/program.js'
import type { SchedulingAdapter } from '../../scheduling/adapter.js'
import { withBuiltInAdapters } from '../../scheduling/registry.js'
import { type Revision } from '../../snapshots/revision.js'
import { pruneRevisions } from '../../programs/snapshot-store/prune.js'
import { asOwner, CLUSTER_PLACEMENT, FINALIZER, type Placement, PLACEMENT } from './api.js'
import { withPlainAvailability, withSchedule } from './assessment.js'
import { finishDeletion, setFinalizers } from './deletion.js'
import { intentOf, type Rollout } from './intent.js'
import { forget, type Notes, notesOn } from './notes.js'
import { type Policy, policyOf } from './policy.js'
import { droppedObjects, snapshot } from './revision.js'
import { rollOut } from './rollout.js'
import { scheduleIntent, scheduleLifetimeMs } from './schedule.js'
import { DEFAULT_REVISION_HISTORY_LIMIT } from './spec.js'
import { type PlacementStatus, statusOf, writeStatus } from './status.js'
import { type Verdict, withVerdicts } from './summary.js'
import { withSums } from './sums.js'
import { shaperOf } from './wanted.js'

/** With nothing sure to roll out, the members are left exactly as they are. */
function* halt(placement: Placement, status: PlacementStatus, cause: Verdict): Program<void> {
  const synced: Verdict = { ...cause, type: 'Synced', status: 'Unknown', reason: `Not${cause.type}` }
  yield* writeStatus(
    placement,
    withVerdicts(status, [cause, synced], placement.metadata.generation, yield* now()),
  )
}

function rolloutOf(placement: Placement, policy: Policy, revision: Revision, notes: Notes): Rollout {
  if (notes.shaped?.revision === revision) return notes.shaped.rollout
  const { index, resources } = revision
  const wantedIn = shaperOf(asOwner(placement), policy, resources)
  notes.shaped = {
    revision,
    rollout: { revision: index, resources, adopt: policy.spec.whenExists === 'Adopt', wantedIn },
  }
  return notes.shaped.rollout
}

function* place(placement: Placement, adapters: readonly SchedulingAdapter[]): Program<void> {
  const status = statusOf(placement)
  const policy = policyOf(placement)
  if (E.isLeft(policy)) return yield* halt(placement, status, policy.left)
  const { spec } = policy.right
  const notes = yield* notesOn(placement)
  const { revision, verdict } = yield* snapshot(placement, spec, status)
  if (revision === undefined) return yield* halt(placement, status, verdict)

  const rollout = rolloutOf(placement, policy.right, revision, notes)
  const { members } = yield* fleet()
  const dropped = yield* droppedObjects(placement, status, members, revision)
  const scheduled = yield* scheduleIntent(intentOf(placement, status, members, rollout, dropped), {
    resources: revision.resources,
    policy: policy.right.replicas,
    adapters,
    ledger: status.scheduling,
    earlierShares: notes.shares,
  })
  notes.shares = scheduled.shares
  const lifetimeMs = scheduleLifetimeMs(scheduled)
  if (lifetimeMs < Infinity) yield* requeue(lifetimeMs)
  const { intent } = scheduled
  const snapshotted = withVerdicts(
    { ...status, revision: revision.index },
    [verdict],
    intent.generation,
    yield* now(),
  )
  const after = yield* rollOut(placement, yield* withSchedule(snapshotted, scheduled), intent, notes)
  const summed = yield* withSums(after.status, scheduled, spec.mirrorStatus ?? false)
  const written = yield* writeStatus(after.placement, withPlainAvailability(summed, scheduled, yield* now()))

  const running = (after.status.clusters ?? []).flatMap((entry) => entry.revision ?? [])
  const limit = spec.revisionHistoryLimit ?? DEFAULT_REVISION_HISTORY_LIMIT
  yield* pruneRevisions(written, { limit, keep: [revision.index, ...running] })
}

function* reconcile(target: Target, adapters: readonly SchedulingAdapter[]): Program<void> {
  // Its status is the record of where copies may be, and an old record would strand some.
  const placement = yield* get(target, { live: true })
  if (placement === undefined) return yield* forget(target)
  const { deletionTimestamp, finalizers = [] } = placement.metadata
  if (deletionTimestamp) return yield* finishDeletion(placement)
  yield* place(
    finalizers.includes(FINALIZER) ? placement : yield* setFinalizers(placement, [...finalizers, FINALIZER]),
    adapters,
  )
}

export interface PlacementOptions {
  /** They come before the built-in adapters, and so can replace them for a kind. */
  readonly adapters?: readonly SchedulingAdapter[]
}

/** The placement controller with adapters of your own. It has the built-in one's name, and replaces it. */
export function createPlacementController(options: PlacementOptions = {}): Controller {
  const adapters = withBuiltInAdapters(options.adapters ?? [])
  return {
    name: 'placement',
    watches: [PLACEMENT, CLUSTER_PLACEMENT],
    *reconcile(target) {
      const result = yield* attempt(reconcile(target, adapters))
      if (E.isRight(result)) return
      // An edit in the middle of a pass is ordinary, and not worth an error in the log.
      if (result.left._tag !== 'Conflict') throw new ProgramFailure(result.left)
      yield* log('debug', 'a conflict ended the pass')
      yield* requeue('backoff')
    },
  }
}

/**
 * Copies the objects that each Placement and ClusterPlacement selects on the hub to the members that
 * it selects, keeps them as they should be, and removes them when they are no longer wanted.
 */
export const placementController: Controller = createPlacementController()
