import type { BuiltInInvariant } from '../../invariant.js'
import type { FleetMember } from '../at-rest/standing.js'
import { restingInvariant, type Survey } from '../at-rest/survey.js'
import { isHealthy } from '../model/health.js'
import { entryOf } from '../model/placement.js'
import type { Progress, Stage } from '../model/rollout-fields.js'
import { shapeOf } from '../model/shape.js'
import {
  concurrencyIn,
  deadlineMsOf,
  describeStage,
  isApproved,
  isStaged,
  isStopped,
  passedIn,
  soakMsOf,
  stageOf,
  stagesIn,
  turnsOf,
} from '../model/stages.js'
import { annotationOf, isCopyOf } from '../model/marks.js'
import { numbersIn } from '../model/wording.js'
import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { contentOf } from '../model/paths.js'

/** A moment that has only just come may still be acted on. */
export const SLACK_MS = 60_000

/** Whether a member holds only data, just as it was written there from the revision that it is to run. */
function holdsUntouchedData(survey: Survey, member: FleetMember): boolean {
  const { chronicle, owner } = survey
  const view = survey.on(member)
  const isPlain = chronicle
    .statesOf(owner, 0)
    .every((state) => !state?.spec.ignoreFields && !state?.spec.overrides)
  if (
    !isPlain ||
    !member.reachable ||
    !view.revision ||
    entryOf(view.placement, member.name)?.revision !== view.revision.index
  )
    return false
  return (
    chronicle.placements.size === 1 &&
    [...view.resources].every(([identity, resource]) => {
      const copy = resource.kind === 'ConfigMap' ? survey.held(member.name, resource) : undefined
      if (!copy || !isCopyOf(view.placement, copy)) return false
      const { applied, isEdited } = chronicle.copyRecord(member.name, copy)
      return (
        !isEdited &&
        applied?.mutations.length === 0 &&
        jsonEqual(contentOf(applied.body), contentOf(resource)) &&
        annotationOf(copy, 'source-uid') === view.revision?.content()?.sources.get(identity)
      )
    })
  )
}

/** Whether a member runs its own revision well. Undefined if that cannot be told without a write or a read. */
export function isAvailableAtRest(survey: Survey, member: FleetMember): boolean | undefined {
  const view = survey.on(member)
  if (view.hold === 'suspended') return holdsUntouchedData(survey, member) || undefined
  if (!member.reachable && view.revision && view.resources.size === 0) return undefined
  // `status-is-true` has checked the entry.
  if (entryOf(survey.placement, member.name)?.state !== 'Synced') return false
  return [...view.resources.values()].every((resource) => {
    const copy = survey.held(member.name, resource)
    return !copy || isHealthy(copy) || shapeOf(view, member, resource).is === 'withdrawn'
  })
}

const membersOf = ({ placement, members }: Survey, stage: Stage): FleetMember[] =>
  members.filter(({ labels }) => stageOf(placement, labels) === stage)

function missedDeadline(survey: Survey, progress: Progress, { name }: FleetMember): string | undefined {
  const since = progress.unavailable?.find(({ members }) => members.includes(name))?.since
  if (since === undefined) return `${name} is not available, and no deadline runs`
  const isOverdue =
    survey.chronicle.fleet.now() > Date.parse(since) + deadlineMsOf(survey.placement) + SLACK_MS
  return isOverdue ? `${name} has missed the deadline, and the rollout is not halted` : undefined
}

/** The message counts the members that are waited for, and says so if all of them are suspended. */
function miscount(
  survey: Survey,
  { message = '', stage }: Progress,
  surely: readonly FleetMember[],
  possibly: readonly FleetMember[],
): string | undefined {
  const [count = -1] = numbersIn(message)
  const areSuspended = (members: readonly FleetMember[]): boolean =>
    members.every((each) => survey.on(each).hold === 'suspended')
  const isPauseTrue = /resumed/.test(message)
    ? areSuspended(surely)
    : stage === undefined || !areSuspended(possibly)
  return surely.length <= count && count <= possibly.length && isPauseTrue
    ? undefined
    : `its rollout says "${message}", which is not so`
}

function stallIn(survey: Survey, progress: Progress, stage: Stage, isPassed: boolean): string | undefined {
  const members = membersOf(survey, stage)
  const isGiven = ({ name }: FleetMember): boolean =>
    turnsOf(survey.placement).get(name) === progress.revision
  const [given, waiting] = [members.filter(isGiven), members.filter((member) => !isGiven(member))]
  const broken = given.filter((member) => isAvailableAtRest(survey, member) === false)
  const doubtful = given.filter((member) => isAvailableAtRest(survey, member) !== true)
  if (progress.state === 'Soaking' && !isPassed) {
    const [lagging] = [...waiting, ...broken]
    if (lagging) return `it soaks, although ${lagging.name} is not available`
    const endMs = Date.parse(progress.soakingSince ?? '') + soakMsOf(stage) + SLACK_MS
    return doubtful.length > 0 || survey.chronicle.fleet.now() < endMs ? undefined : 'its soak does not end'
  }
  if (progress.state !== 'Progressing')
    return `it is ${progress.state}, and has yet to pass ${describeStage(stage)}`
  if (waiting.length + doubtful.length === 0)
    return `it waits in ${describeStage(stage)}, whose members are all available`
  const next = waiting.find((member) => survey.on(member).hold !== 'suspended')
  if (next && doubtful.length < concurrencyIn(stage, members.length))
    return `${next.name} could have its turn, and waits`
  const timed = progress.unavailable?.flatMap((clock) => clock.members) ?? []
  const needless = timed.find((name) => !doubtful.some((each) => each.name === name && !survey.on(each).hold))
  if (needless !== undefined && given.every((each) => survey.on(each).hold !== 'turn'))
    return `a deadline runs for ${needless} without cause`
  return (
    broken.map((member) => missedDeadline(survey, progress, member)).find(Boolean) ??
    miscount(survey, progress, [...waiting, ...broken], [...waiting, ...doubtful])
  )
}

function stall(survey: Survey, progress: Progress): string | undefined {
  const { placement } = survey
  const stages = stagesIn(placement).filter((stage) => stage.name || membersOf(survey, stage).length > 0)
  const stage = stages.find((each) => passedIn(progress, each) !== progress.revision)
  if (!stage)
    return progress.completeRevision === progress.revision
      ? undefined
      : 'it has passed every stage, and is not complete'
  const isNamed = ({ name }: Stage): boolean => (progress.stage ?? '') === name
  if (!isApproved(placement, stage, progress.revision))
    return progress.state === 'AwaitingApproval' && isNamed(stage)
      ? undefined
      : `it does not say that ${describeStage(stage)} awaits approval`
  if (isNamed(stage)) return stallIn(survey, progress, stage, false)
  // The stage before may have broken while an approval was awaited.
  const last = stages.slice(0, stages.indexOf(stage)).findLast((each) => membersOf(survey, each).length > 0)
  return last && isNamed(last)
    ? stallIn(survey, progress, last, true)
    : `it does not go on to ${describeStage(stage)}`
}

function flawInProgress(survey: Survey): string | undefined {
  const { placement, members, chronicle } = survey
  const progress = placement.status?.rollout
  if (!placement.spec.rollout) return progress && 'it has no stages, and reports a rollout'
  const index = chronicle.revisionToRun(placement)?.index
  if (!progress || progress.revision !== index) return `revision ${index} is not being rolled out`
  const returns = progress.state === 'RolledBack' || !isStaged(placement)
  for (const { name, labels } of members) {
    const [own = -1, due = -1] = [
      turnsOf(placement).get(name),
      passedIn(progress, stageOf(placement, labels)),
    ]
    if (own < due || (returns && own !== progress.completeRevision))
      return `${name} is not given revision ${due}`
  }
  const mayReturn = placement.spec.rollout.onFailure === 'Rollback' && progress.completeRevision !== undefined
  if (isStopped(progress))
    return progress.state === 'Halted' && mayReturn ? 'it is halted, and not rolled back' : undefined
  if (progress.completeRevision !== index)
    return isStaged(placement) && progress.state !== 'Complete'
      ? stall(survey, progress)
      : `revision ${index} is not on record as complete`
  if (progress.state === 'Complete') return undefined
  const doubtful = members.filter((member) => !isAvailableAtRest(survey, member))
  const broken = doubtful.filter((member) => isAvailableAtRest(survey, member) === false)
  return doubtful.length === 0
    ? `it is ${progress.state}, although all members are available`
    : miscount(survey, progress, broken, doubtful)
}

/** A rollout that can go on does, one that has missed its deadline halts, and its state says what it waits for. */
export const rolloutAdvances: BuiltInInvariant = restingInvariant('rollout-advances', (survey) =>
  survey.phase === 'running' ? flawInProgress(survey) : undefined,
)
