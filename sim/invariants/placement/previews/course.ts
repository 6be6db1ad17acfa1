import type { FleetForecast } from '../../../../core/controllers/placement/plan.js'
import { canonicalJson } from '../../../../core/objects/json/canonical-json.js'
import { valueAt } from '../../../../core/objects/json/fields.js'
import { asWireJson } from '../../../../core/objects/json/wire-value.js'
import { identityOf } from '../../../../core/objects/object.js'
import type { Survey } from '../at-rest/survey.js'
import { conditionOf } from '../model/placement.js'
import type { Progress } from '../model/rollout-fields.js'
import { concurrencyIn, isApproved, isStopped, passedIn, stageOf, stagesIn } from '../model/stages.js'

function stagesDue({ placement, members }: Survey, progress: Progress): unknown[] {
  return stagesIn(placement).flatMap((stage) => {
    const names = members.filter(({ labels }) => stageOf(placement, labels) === stage).map(({ name }) => name)
    if (stage.name === '' && names.length === 0) return []
    const mayEnter =
      isApproved(placement, stage, progress.revision) || passedIn(progress, stage) === progress.revision
    return {
      name: stage.name,
      members: names.sort(),
      soak: names.length > 0 ? stage.soak : undefined,
      maxConcurrent: stage.maxConcurrent && concurrencyIn(stage, names.length),
      approval: stage.approval ? (mayEnter ? 'given' : 'needed') : undefined,
    }
  })
}

/** What a plan says of a placement's stages, pauses and drains, against the status at rest. */
export function miscourse(survey: Survey, { placements, settling = [] }: FleetForecast): string | undefined {
  const { placement, phase, fleet } = survey
  const course = placements.find((each) => identityOf(each.placement) === identityOf(placement))
  if (phase !== 'running' && phase !== 'deleting') return undefined
  if (!course || course.halted) return `a plan takes it to be halted: ${course?.halted}`
  const { rollout: progress, picks } = (phase === 'running' && placement.status) || {}
  const isUnderWay = !!progress && !isStopped(progress) && progress.completeRevision !== progress.revision
  const drained = phase === 'running' ? conditionOf(placement, 'Drained') : undefined
  const suspended = fleet.filter((member) => survey.on(member).hold === 'suspended').map(({ name }) => name)
  const due = {
    stages: isUnderWay ? stagesDue(survey, progress) : undefined,
    stopped: isStopped(progress) ? progress?.state : undefined,
    suspended: suspended.length > 0 ? suspended.sort() : undefined,
    // A plan is about the fleet after every turn, and the status about the fleet as it is.
    draining: isUnderWay ? undefined : !!drained && drained.status !== 'True',
    settlesAs:
      isUnderWay || picks?.some(({ leaving }) => leaving)
        ? { rollout: isUnderWay ? undefined : progress, picks: picks?.filter(({ leaving }) => !leaving) }
        : undefined,
  }
  const settled = settling.find((each) => identityOf(each) === identityOf(placement))
  const told = {
    stages: course.stages
      ?.filter(({ name, members }) => name || members.length > 0)
      .map((stage) => ({ ...stage, members: stage.members.toSorted() })),
    stopped: course.stopped,
    suspended: course.suspended?.toSorted(),
    draining: isUnderWay ? undefined : course.draining !== undefined,
    settlesAs: settled && {
      rollout: valueAt(settled.status, 'rollout'),
      picks: valueAt(settled.status, 'picks'),
    },
  }
  const [dueText, toldText] = [due, told].map((each) => canonicalJson(asWireJson(each)))
  return dueText === toldText ? undefined : `a plan has the course ${toldText}, and not ${dueText}`
}
