import type { KubeObject } from '../../../objects/object.js'
import { ownerNameOf } from '../../../placement/api/names.js'
import type { PlacementStatus } from '../../../placement/api/status.js'
import { hasStopped } from '../../../placement/which-revision/progress.js'
import { fleet, log, memory, type Program, recordEvent } from '../../../programs/program.js'

/** Placements with a halt that was sent to the hub and not yet announced. Its answer may have been lost. */
const createOwed = (): Set<string> => new Set()

/** Call it before a status is written. */
export function* noteHalt(
  placement: KubeObject,
  stored: PlacementStatus,
  next: PlacementStatus,
): Program<void> {
  if (hasStopped(next.rollout) && !hasStopped(stored.rollout))
    (yield* memory(createOwed)).add(ownerNameOf(placement))
}

/** Records the one Warning of a halt, once a status that the hub has stored shows it. */
export function* announceHalt(placement: KubeObject, { rollout }: PlacementStatus): Program<void> {
  if (!(yield* memory(createOwed)).delete(ownerNameOf(placement)) || !rollout || !hasStopped(rollout)) return
  const what = rollout.state === 'Halted' ? 'is halted' : `is rolled back to ${rollout.completeRevision}`
  const note = `${rollout.message}; revision ${rollout.revision} ${what}`
  yield* log('warn', note)
  const event = { type: 'Warning', reason: `Rollout${rollout.state}`, note } as const
  yield* recordEvent(placement, event, { cluster: (yield* fleet()).hub })
}
