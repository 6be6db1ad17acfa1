import { certainlyIn, type Step } from '../../rollouts/progress-step.js'
import { passedIn, stagesIn, turnsOf } from '../../model/stages.js'
import type { Progress } from '../../model/rollout-fields.js'
import { suspends } from '../../model/membership.js'
import { compareText } from '../../../../../core/objects/json/fields.js'
import { isKnownSilent, wasAvailable, wasUnavailable } from '../../rollouts/availability.js'
import type { Placement } from '../../model/placement.js'
import type { Member } from '../../model/shape.js'

const [BROKEN, WELL, SILENT] = [0, 1, 2]

/** A member's place in its stage's queue. Undefined where the pass may have seen it either way. */
function rankOf(step: Step, member: Member, passed: number): number | undefined {
  const { chronicle, before, after: placement } = step
  const { name } = member
  if (isKnownSilent(chronicle, name)) return SILENT
  const index = turnsOf(before).get(name)
  const isTroubled = chronicle.sight.troubledFromMs(name, chronicle.actingSinceMs()) < Infinity
  if (isTroubled || index === undefined || index < passed) return undefined
  const subject = { placement, member, index }
  if (wasUnavailable(chronicle, subject)) return BROKEN
  return wasAvailable(chronicle, subject) ? WELL : undefined
}

/** Within a stage, members that are not available go first, and unreachable ones last. The rest go by name. */
export function queueJumping(step: Step, progress: Progress): string | undefined {
  const { before, after } = step
  const stage = stagesIn(after).find(({ name }) => name === progress.stage)
  if (stage?.maxConcurrent === undefined || progress.state !== 'Progressing') return undefined
  const hasTurn = (state: Placement, { name }: Member): boolean =>
    turnsOf(state).get(name) === progress.revision
  const queue = certainlyIn(step, stage).filter(
    (each) => !hasTurn(before, each) && !suspends(after, each.labels),
  )
  if (!queue.some((each) => hasTurn(after, each))) return undefined
  const ranked = queue
    .map((member) => ({ ...member, rank: rankOf(step, member, passedIn(progress, stage) ?? -1) ?? NaN }))
    .filter(({ rank }) => !Number.isNaN(rank))
    .sort((left, right) => left.rank - right.rank || compareText(left.name, right.name))
  const skipped = ranked.findIndex((each) => !hasTurn(after, each))
  const jumper = ranked.find((each, i) => skipped >= 0 && i > skipped && hasTurn(after, each))
  return jumper && `gives ${jumper.name} its turn before ${ranked[skipped]?.name}`
}
