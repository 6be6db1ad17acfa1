import { describeRef, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import type { BuiltInInvariant, OurWrite } from '../../invariant.js'
import { annotationOf } from '../model/marks.js'
import { suspends } from '../model/membership.js'
import type { Placement } from '../model/placement.js'
import type { Progress, Stage } from '../model/rollout-fields.js'
import type { Member } from '../model/shape.js'
import {
  concurrencyIn,
  describeStage,
  isApproved,
  isStaged,
  isStopped,
  passedIn,
  stageOf,
  stagesIn,
  turnsOf,
} from '../model/stages.js'
import type { Chronicle } from '../past/chronicle.js'
import { labelsSeen } from '../past/closures.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'
import { wasUnavailable } from './availability.js'
import { differsAt, tracesOf, versionFor } from './copy-past.js'
import { certainlyIn, guisesOf, onSteps, type Step } from './progress-step.js'

/** What the write brought of a revision other than the one on record for the member. */
function foreignPart(
  chronicle: Chronicle,
  placement: Placement,
  member: Member,
  write: OurWrite,
): string | undefined {
  const body = write.request.body as KubeObject
  const [given, identity] = [chronicle.revisionGiven(placement, member.name), identityOf(body)]
  if (!given) return 'it has had no turn'
  if (given.content()?.resources.has(identity) === false) return `its revision ${given.index} lacks that`
  const own = versionFor(chronicle, placement, member, [given, identity])
  const other = chronicle.revisionsOf(placement).find((revision) => {
    const version = versionFor(chronicle, placement, member, [revision, identity])
    const traces = own && version ? tracesOf(placement, body, own, version) : []
    return traces.some((path) => differsAt(write.before, write.after, path))
  })
  return other && `that is of revision ${other.index}, and its turn has come only for ${given.index}`
}

/** What is written to a member is of the revision that the hub has on record for it. */
export const revisionByTurn: BuiltInInvariant = placementInvariant('revision-by-turn', (chronicle) =>
  onOurWrites('members', (write) => {
    const { cluster: name, after, request } = write
    const writer = request.patchType === 'apply' ? annotationOf(request.body, 'placed-by') : undefined
    const present = chronicle.placements.get(writer ?? '')
    if (!writer || !after || !present?.spec.rollout || chronicle.ownerRecord(present.metadata.uid).isTampered)
      return undefined
    const objections = chronicle
      .statesOf(writer)
      .flatMap((state) =>
        labelsSeen(chronicle, name).map((labels = {}) =>
          state && isStaged(state) && state.metadata.uid === present.metadata.uid
            ? foreignPart(chronicle, state, { name, labels }, write)
            : undefined,
        ),
      )
    return objections.every(Boolean)
      ? `${describeRef(after)} was written in ${name}, although ${objections[0]}`
      : undefined
  }),
)

/** What ran before the placement had stages counts as complete. */
export function progressBefore({ before: { status } }: Step): Progress | undefined {
  const revision = status?.revision
  return (
    status?.rollout ??
    (revision === undefined ? undefined : { revision, state: 'Complete', completeRevision: revision })
  )
}

/** Why the revision may not enter the stage, if it may not. */
function barTo(step: Step, stage: Stage, progress: Progress): string | undefined {
  const { after } = step
  const [earlier, { revision }] = [progressBefore(step), progress]
  if (isStopped(earlier) && earlier?.revision === revision) return 'the rollout has halted'
  if (!isApproved(after, stage, revision)) return `${describeStage(stage)} has no approval for it`
  const stages = stagesIn(after)
  const skipped = stages.slice(0, stages.indexOf(stage)).find((each) => passedIn(progress, each) !== revision)
  return skipped && `it has not passed ${describeStage(skipped)}`
}

/** The stages that the revision passes in this step. */
export function newlyPassed(step: Step, progress: Progress): Stage[] {
  const earlier = progressBefore(step)
  if (!isStaged(step.after)) return []
  return stagesIn(step.after).filter(
    (stage) =>
      passedIn(progress, stage) === progress.revision && passedIn(earlier, stage) !== progress.revision,
  )
}

function objectionToTurn(step: Step, progress: Progress, member: Member, index: number): string | undefined {
  const { after, before, chronicle } = step
  const stage = stageOf(after, member.labels)
  if (!isStaged(after)) return index === after.spec.revision ? undefined : 'another is pinned'
  if (progress.state === 'RolledBack')
    return index === progressBefore(step)?.completeRevision ? undefined : 'that is not the last complete one'
  const passed = [passedIn(progressBefore(step), stage), passedIn(progress, stage)]
  if (passed.includes(index) && index > (turnsOf(before).get(member.name) ?? -1)) return undefined
  if (index !== progress.revision) return `that has not passed ${describeStage(stage)}`
  if (suspends(after, member.labels)) return 'it is suspended'
  const bar = barTo(step, stage, progress)
  const old = before.status?.rollout
  const hasStarted =
    old?.revision === index && (old.stage ?? '') === stage.name && old.state !== 'AwaitingApproval'
  if (bar || hasStarted || stagesIn(after).indexOf(stage) === 0) return bar
  const last = stagesIn(after)[stagesIn(after).indexOf(stage) - 1] as Stage
  const broken = certainlyIn(step, last).find((member) =>
    wasUnavailable(chronicle, { placement: after, member, index }),
  )
  return broken && `${broken.name} of the stage before is not available`
}

const newTurns = ({ before, after }: Step): [string, number][] =>
  [...turnsOf(after)].filter(([name, index]) => turnsOf(before).get(name) !== index)

function flawInTurns(step: Step, progress: Progress): string | undefined {
  for (const [name, index] of newTurns(step)) {
    const objections = guisesOf(step, name).map((member) => objectionToTurn(step, progress, member, index))
    if (objections.length > 0 && objections.every(Boolean))
      return `${name} is given revision ${index}, although ${objections[0]}`
  }
  return undefined
}

function flawInPassing(step: Step, progress: Progress): string | undefined {
  const { chronicle, after: placement } = step
  const { revision: index } = progress
  for (const stage of newlyPassed(step, progress)) {
    const lagging = certainlyIn(step, stage).find(
      (member) =>
        turnsOf(placement).get(member.name) !== index ||
        wasUnavailable(chronicle, { placement, member, index }),
    )
    const objection = barTo(step, stage, progress) ?? (lagging && `${lagging.name} is not available on it`)
    if (objection) return `revision ${index} passes ${describeStage(stage)}, although ${objection}`
  }
  return undefined
}

/** Each turn on record, and each stage that is passed, follows from the approvals and from what members really run. */
export const turnsInOrder: BuiltInInvariant = placementInvariant('turns-in-order', (chronicle) =>
  onSteps(
    chronicle,
    ({ spec }) => spec.rollout,
    (step) => {
      const progress = step.after.status?.rollout
      // Without its record, a revision would count as one from before the stages, and so as complete.
      if (!progress && step.before.status?.rollout) return 'the record of its rollout is dropped'
      return progress && (flawInPassing(step, progress) ?? flawInTurns(step, progress))
    },
  ),
)

function crowdIn(step: Step, stage: Stage, index: number): string | undefined {
  const { chronicle, before, after: placement } = step
  const given = certainlyIn(step, stage).filter(({ name }) => turnsOf(placement).get(name) === index)
  if (given.every(({ name }) => turnsOf(before).get(name) === index)) return undefined
  const size = (placement.status?.clusters ?? []).filter(({ name }) =>
    guisesOf(step, name).some(({ labels }) => stageOf(placement, labels) === stage),
  ).length
  const limit = concurrencyIn(stage, size)
  if (given.length <= limit) return undefined
  const busy = given.filter((member) => wasUnavailable(chronicle, { placement, member, index }))
  return busy.length > limit
    ? `${busy.map(({ name }) => name).join(', ')} are given revision ${index} and are not available, and ${describeStage(stage)} allows ${limit}`
    : undefined
}

/** No member gets its turn while as many others of its stage as may be are really unavailable. */
export const concurrencyHolds: BuiltInInvariant = placementInvariant('concurrency-holds', (chronicle) =>
  onSteps(chronicle, isStaged, (step) => {
    const progress = step.after.status?.rollout
    if (progress?.state !== 'Progressing' || newTurns(step).length === 0) return undefined
    return stagesIn(step.after)
      .filter((stage) => stage.maxConcurrent !== undefined && passedIn(progress, stage) !== progress.revision)
      .map((stage) => crowdIn(step, stage, progress.revision))
      .find(Boolean)
  }),
)
