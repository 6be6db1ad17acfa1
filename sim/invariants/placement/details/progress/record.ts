import {
  deadlineMsOf,
  describeStage,
  isStaged,
  isStopped,
  passedIn,
  stageOf,
  stagesIn,
  turnsOf,
} from '../../model/stages.js'
import { certainlyIn, guisesOf, onSteps, type Step } from '../../rollouts/progress-step.js'
import { garbleIn, numbersIn } from '../../model/wording.js'
import type { Progress, Stage } from '../../model/rollout-fields.js'
import { describeRef } from '../../../../../core/objects/object.js'
import { entryOf } from '../../model/placement.js'
import { suspends } from '../../model/membership.js'
import { wasAvailable, wasUnavailable } from '../../rollouts/availability.js'
import type { BuiltInInvariant } from '../../../invariant.js'
import { placementInvariant } from '../../past/placement-invariant.js'
import type { Member } from '../../model/shape.js'
import { resourcesIn } from '../../at-rest/assignment.js'
import { queueJumping } from './queue.js'
import { progressBefore } from '../../rollouts/turns.js'
import { spellsOf } from '../../rollouts/copy-past.js'
import { tellsAilment } from '../ailments.js'
import { clocksIn } from '../../rollouts/clocks.js'
import { jsonEqual } from '../../../../../core/objects/json/fields.js'

function flawInForm(progress: Progress): string | undefined {
  const { state, stage, message, soakingSince, unavailable, passed, given } = progress
  if ((state === 'Soaking') !== (soakingSince !== undefined)) return 'does not go with its soakingSince'
  if (unavailable && state !== 'Progressing') return 'has a deadline running'
  if ([unavailable, passed, given].some((list) => list?.length === 0)) return 'has an empty list'
  if (state === 'Complete' && (stage ?? message ?? passed)) return 'still has a stage or a message'
  return passed && new Set(passed.map(({ name }) => name)).size < passed.length
    ? 'lists a stage twice'
    : undefined
}

/** What a newcomer or a rollback is given rests on these. */
function forgetfulness(step: Step, progress: Progress): string | undefined {
  const { before, after } = step
  const earlier = progressBefore(step)
  if (![earlier?.completeRevision, progress.revision].includes(progress.completeRevision))
    return 'has lost its last complete revision'
  const keepsLender = before.status?.rollout
    ? progress.overridesFrom === earlier?.overridesFrom
    : (progress.overridesFrom !== undefined) === (!!earlier && !!after.spec.overrides?.length)
  if (!keepsLender) return 'is wrong about the overrides from before its stages'
  if (!isStaged(after) || ['Complete', 'RolledBack'].includes(progress.state)) return undefined
  const stages = stagesIn(after)
  const undone = stages.find(
    (each) => each.name && (passedIn(progress, each) ?? -1) < (passedIn(earlier, each) ?? -1),
  )
  if (undone) return `forgets what has passed ${describeStage(undone)}`
  const stray = progress.passed?.find(({ name }) => !stages.some((each) => each.name === name))
  return stray && !jsonEqual(progress.passed, earlier?.passed)
    ? `lists ${stray.name}, which is no stage`
    : undefined
}

/** Times are stored in whole seconds, rounded up. */
const isOfThisPass = ({ chronicle }: Step, time: string): boolean =>
  chronicle.actingSinceMs() <= Date.parse(time) && Date.parse(time) <= chronicle.fleet.now() + 1000

const stageIn = ({ after }: Step, progress: Progress): Stage | undefined =>
  stagesIn(after).find(({ name }) => name === (progress.stage ?? ''))

function flawInClocks(step: Step, progress: Progress, earlier: Progress | undefined): string | undefined {
  const { chronicle, after: placement } = step
  const { revision: index, soakingSince } = progress
  const [running, clocks] = [clocksIn(earlier), clocksIn(progress)]
  for (const [name, since] of clocks) {
    if (running.has(name)) continue
    const guises = guisesOf(step, name)
    const isExempt = (member: Member): boolean =>
      suspends(placement, member.labels) || wasAvailable(chronicle, { placement, member, index })
    if (turnsOf(placement).get(name) !== index || (guises.length > 0 && guises.every(isExempt)))
      return `starts a deadline for ${name} without cause`
    if (!isOfThisPass(step, since)) return `starts the deadline of ${name} at another time than now`
  }
  const isSameStage = earlier?.stage === progress.stage
  const stage = isSameStage ? stageIn(step, progress) : undefined
  const isNewSoak = soakingSince && !(isSameStage && earlier?.soakingSince)
  if (isNewSoak && !isOfThisPass(step, soakingSince)) return 'starts its soak at another time than now'
  if (!stage || progress.state !== 'Progressing' || !isStaged(placement)) return undefined
  const spared = certainlyIn(step, stage).find(
    (member) =>
      running.has(member.name) &&
      !clocks.has(member.name) &&
      !suspends(placement, member.labels) &&
      wasUnavailable(chronicle, { placement, member, index }),
  )
  if (spared) return `ends the deadline of ${spared.name}, which is not available`
  const mayHaveLoss =
    clocks.size > 0 ||
    (placement.status?.clusters ?? []).some(
      ({ name, state, revision }) =>
        guisesOf(step, name).some(({ labels }) => stageOf(placement, labels) === stage) &&
        (state === 'Suspended' || revision !== index),
    )
  return earlier?.state === 'Soaking' && !mayHaveLoss && jsonEqual(earlier.given, progress.given)
    ? 'ends its soak over a read that failed in passing'
    : undefined
}

/** It names a member whose deadline has run out, and what is wrong there. */
function tellsOfHalt(
  step: Step,
  { revision, message = '' }: Progress,
  earlier: Progress | undefined,
): boolean {
  const { chronicle, after } = step
  const resources = resourcesIn(chronicle.ownerRecord(after.metadata.uid).revisions.get(revision))
  return [...clocksIn(earlier)].some(([name, since]) => {
    if (Date.parse(since) + deadlineMsOf(after) > chronicle.fleet.now()) return false
    if (entryOf(after, name)?.state !== 'Synced')
      return message.includes(` ${name} `) || message.endsWith('...')
    const [cause = '', rest = ''] = message.split(`, so ${name} `)
    const object = [...resources.values()].find((each) => cause.startsWith(`${describeRef(each)} `))
    return (
      !!object &&
      rest.endsWith(after.spec.rollout?.deadline ?? '15m') &&
      spellsOf(chronicle, name, object, chronicle.sight.sinceMs(name)).some(
        ({ value }) => value && tellsAilment(cause.slice(describeRef(object).length), value),
      )
    )
  })
}

function isMessageTrue(step: Step, progress: Progress, earlier: Progress | undefined): boolean {
  const { state, stage, revision, message = '' } = progress
  if (isStopped(progress))
    return isStopped(earlier) ? message === earlier?.message : tellsOfHalt(step, progress, earlier)
  if (state === earlier?.state && stage === earlier.stage && message === (earlier.message ?? '')) return true
  if (state === 'AwaitingApproval')
    return message.includes(`.${stage} `) && numbersIn(message).at(-1) === revision
  if (state === 'Soaking') return message.endsWith(` ${stageIn(step, progress)?.soak}`)
  return (
    !garbleIn(message) &&
    numbersIn(message)[0] !== 0 &&
    // Only a member that is not suspended has a deadline running.
    (!/resumed/.test(message) || (!!step.after.spec.suspend && !progress.unavailable))
  )
}

/** A pin skips the stages, and is complete only when its members are available. */
function hastyPin(step: Step, { revision: index, state }: Progress): string | undefined {
  const { chronicle, after: placement } = step
  const earlier = progressBefore(step)
  if (isStaged(placement) || state !== 'Complete' || (earlier?.revision === index && earlier.state === state))
    return undefined
  const lagging = stagesIn(placement)
    .flatMap((stage) => certainlyIn(step, stage))
    .find((member) => wasUnavailable(chronicle, { placement, member, index }))
  return lagging && `does not wait for ${lagging.name}`
}

function flawInStep(step: Step): string | undefined {
  const [stored, progress] = [step.before.status?.rollout, step.after.status?.rollout]
  if (!progress || jsonEqual(stored, progress)) return undefined
  const earlier = stored?.revision === progress.revision ? stored : undefined
  const flaw =
    flawInForm(progress) ??
    forgetfulness(step, progress) ??
    flawInClocks(step, progress, earlier) ??
    hastyPin(step, progress) ??
    queueJumping(step, progress) ??
    (isMessageTrue(step, progress, earlier) ? undefined : `says "${progress.message}", which is not so`)
  return flaw && `its rollout is ${progress.state}, and ${flaw}`
}

/** Each change of `status.rollout` has its cause, forgets nothing that is still needed, and is told in true words. */
export const progressIsTrue: BuiltInInvariant = placementInvariant('progress-is-true', (chronicle) =>
  onSteps(chronicle, ({ spec }) => spec.rollout, flawInStep),
)
