import type { BuiltInInvariant } from '../../invariant.js'
import { ownerNameOf } from '../model/marks.js'
import { suspends } from '../model/membership.js'
import { entryOf } from '../model/placement.js'
import type { Progress, Stage } from '../model/rollout-fields.js'
import type { Member } from '../model/shape.js'
import { deadlineMsOf, describeStage, isStaged, isStopped, soakMsOf, turnsOf } from '../model/stages.js'
import type { Chronicle } from '../past/chronicle.js'
import { OwnerRecords } from '../past/owner-records.js'
import { placementInvariant } from '../past/placement-invariant.js'
import { MEMORY_MS } from '../past/recent-past.js'
import { lapsesOf, wasUnavailable } from './availability.js'
import { certainlyIn, guisesOf, onSteps, type Step } from './progress-step.js'
import { newlyPassed } from './turns.js'

type GivenAt = (member: string) => number

/** Judges steps of staged placements, knowing when the pass began that gave each member its revision. */
const timedInvariant = (
  name: string,
  judge: (step: Step, progress: Progress, givenAtMs: GivenAt) => string | undefined,
): BuiltInInvariant =>
  placementInvariant(name, (chronicle) => {
    const owners = new OwnerRecords(() => new Map<string, number>())
    return {
      afterWrite: (write, fleet) => owners.noteWrite(write, fleet.now()),
      ...onSteps(
        chronicle,
        ({ spec }) => spec.rollout,
        (step) => {
          const { before, after } = step
          const times = owners.of(after.metadata.uid ?? '')
          for (const [member, index] of turnsOf(after))
            if (
              !times.has(member) ||
              (turnsOf(before).get(member) !== index && !isStopped(after.status?.rollout))
            )
              times.set(member, chronicle.actingSinceMs())
          const progress = isStaged(after) ? after.status?.rollout : undefined
          return progress && judge(step, progress, (member) => times.get(member) ?? -Infinity)
        },
      ),
    }
  })

/** Whether neither the member's labels nor the spec have changed since then, so that it was judged by one measure. */
const wasSteady = (chronicle: Chronicle, { after }: Step, { name }: Member, sinceMs: number): boolean =>
  sinceMs > chronicle.fleet.now() - MEMORY_MS &&
  chronicle.past.labelStates(name, sinceMs).length === 1 &&
  chronicle
    .statesOf(ownerNameOf(after), sinceMs)
    .every((x) => x?.metadata.generation === after.metadata.generation)

function shortSoak(step: Step, stage: Stage, index: number, givenAtMs: GivenAt): Member | undefined {
  const { chronicle, before, after: placement } = step
  const { sight, fleet } = chronicle
  const startMs = fleet.now() - soakMsOf(stage)
  // Controllers that were away judge a soak late, and saw its members only when it began.
  const { stage: soaking, soakingSince } = before.status?.rollout ?? {}
  const beganMs =
    soaking === stage.name && soakingSince ? Math.min(startMs, Date.parse(soakingSince)) : startMs
  return certainlyIn(step, stage).find((member) => {
    const subject = { placement, member, index }
    const sinceMs = sight.sinceMs(member.name, startMs)
    // One that came from another stage with the revision in hand joins the soak that is running.
    if (chronicle.past.labelStates(member.name, sinceMs).some((x, i) => i > 0 && x)) return false
    if (givenAtMs(member.name) > startMs) return true
    if (!wasSteady(chronicle, step, member, sinceMs)) return false
    if (wasUnavailable(chronicle, subject, fleet.now() - beganMs)) return true
    const isSeen = ({ fromMs, toMs }: { fromMs: number; toMs: number }): boolean =>
      Math.min(toMs, fleet.now()) - fromMs > 2 * sight.lagMs(member.name) && sight.isUndisturbedSince(fromMs)
    return lapsesOf(chronicle, subject, startMs).some(isSeen)
  })
}

/** A stage is passed only when its members have really been available for all of its soak, which starts only once. */
export const soaksInFull: BuiltInInvariant = timedInvariant('soaks-in-full', (step, progress, givenAtMs) => {
  const earlier = step.before.status?.rollout
  const goesOn = earlier?.revision === progress.revision && earlier.stage === progress.stage
  if (
    goesOn &&
    earlier.soakingSince &&
    progress.soakingSince &&
    earlier.soakingSince !== progress.soakingSince
  )
    return `the soak of ${progress.stage} starts again without a loss`
  for (const stage of newlyPassed(step, progress).filter((each) => soakMsOf(each) > 0)) {
    const member = shortSoak(step, stage, progress.revision, givenAtMs)
    if (member)
      return `${describeStage(stage)} is passed, although ${member.name} has not been available for ${stage.soak}`
  }
  return undefined
})

/** Whether the controllers must have seen the member available, and synced, at some time within the deadline. */
function hasRecovered(step: Step, member: Member, index: number): boolean {
  const { chronicle, after: placement } = step
  const { sight, fleet } = chronicle
  const startMs = fleet.now() - deadlineMsOf(placement)
  if (!wasSteady(chronicle, step, member, startMs)) return false
  const lapses = lapsesOf(chronicle, { placement, member, index }, startMs)
  return [startMs, ...lapses.map(({ toMs }) => toMs)].some(
    (fromMs, i) =>
      (lapses[i]?.fromMs ?? fleet.now()) - fromMs > 2 * sight.lagMs(member.name) &&
      sight.isUndisturbedSince(fromMs) &&
      chronicle
        .statesOf(ownerNameOf(placement), fromMs)
        .every((x) => x && entryOf(x, member.name)?.state === 'Synced'),
  )
}

function earlyHalt(step: Step, { revision }: Progress, givenAtMs: GivenAt): string | undefined {
  const { chronicle, before, after } = step
  const isOverdue = (member: Member): boolean =>
    !suspends(after, member.labels) &&
    givenAtMs(member.name) + deadlineMsOf(after) <= chronicle.fleet.now() &&
    !hasRecovered(step, member, revision)
  const given = [...turnsOf(before)].filter(([, index]) => index === revision)
  return given.some(([name]) => guisesOf(step, name).some(isOverdue))
    ? undefined
    : `revision ${revision} is halted, although no member has been unavailable on it for the deadline`
}

export const clocksIn = (progress: Progress | undefined): Map<string, string> =>
  new Map(progress?.unavailable?.flatMap(({ since, members }) => members.map((name) => [name, since])))

/** A rollout halts no sooner than the deadline, stays halted, and returns only if it is asked to. No clock starts again. */
export const haltsOnDeadline: BuiltInInvariant = timedInvariant(
  'halts-on-deadline',
  (step, progress, givenAtMs) => {
    const earlier = step.before.status?.rollout
    const isSame = earlier?.revision === progress.revision
    const wasStopped = isSame && isStopped(earlier)
    if (wasStopped && !isStopped(progress)) return `revision ${progress.revision} was halted, and goes on`
    if (
      progress.state === 'RolledBack' &&
      earlier?.state !== 'RolledBack' &&
      step.after.spec.rollout?.onFailure !== 'Rollback'
    )
      return `revision ${progress.revision} is rolled back unasked`
    if (isStopped(progress)) return wasStopped ? undefined : earlyHalt(step, progress, givenAtMs)
    const running = clocksIn(isSame ? earlier : undefined)
    const reset = [...clocksIn(progress)].find(([name, since]) => (running.get(name) ?? since) !== since)
    return reset && `the deadline of ${reset[0]} starts again, although it has not been available`
  },
)
