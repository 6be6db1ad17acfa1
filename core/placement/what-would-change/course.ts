import { jsonEqual, own } from '../../objects/json/fields.js'
import { asWireJson } from '../../objects/json/wire-value.js'
import type { KubeObject } from '../../objects/object.js'
import type { Policy } from '../api/policy.js'
import type { Progress } from '../api/rollout.js'
import type { PlacementStatus } from '../api/status.js'
import type { Schedule } from '../how-many-replicas/divide-replicas.js'
import type { Intent } from '../what-to-hold/intent.js'
import { drainedVerdict } from '../what-to-report/drained.js'
import type { MemberSelection } from '../which-members/selection.js'
import { hasStopped, passedBy } from '../which-revision/progress.js'
import { concurrencyOf, stagesOf } from '../which-revision/stages.js'

export interface StageForecast {
  /** Empty for the members that are in no stage, and come last. */
  readonly name: string
  readonly members: readonly string[]
  readonly soak?: string
  readonly maxConcurrent?: number
  /** Whether this revision may enter a stage that asks for approval. */
  readonly approval?: 'given' | 'needed'
}

/** In which order a placement's changes would come, and where none would. */
export interface Course {
  readonly stages?: readonly StageForecast[]
  /** The rollout goes no further until there is a new revision. */
  readonly stopped?: string
  readonly suspended?: readonly string[]
  /** What a drain still waits for, or cannot do. */
  readonly draining?: string
}

interface Placing {
  readonly status: PlacementStatus
  readonly policy: Policy
  readonly selection: MemberSelection
  readonly progress?: Progress
  readonly schedule: Schedule
}

/** A pin, and the repair of a complete revision, wait for no stage. */
const isUnderWay = (progress: Progress | undefined): boolean =>
  progress !== undefined && !hasStopped(progress) && progress.completeRevision !== progress.revision

function stageForecasts({ policy, selection }: Placing, progress: Progress): StageForecast[] {
  const { revision } = progress
  return stagesOf(policy, selection.members).map((stage) => {
    const { name, members, soak, maxConcurrent, approval } = stage
    const mayEnter =
      own(policy.spec.rollout?.approved, name) === revision || passedBy(progress, stage) === revision
    return {
      name,
      members: members.map((member) => member.name),
      ...(soak !== undefined && members.length > 0 && { soak }),
      ...(maxConcurrent !== undefined && { maxConcurrent: concurrencyOf(stage) }),
      ...(approval && { approval: mayEnter ? 'given' : 'needed' }),
    }
  })
}

/** `placing` is absent for a placement that is being deleted. */
export function courseOf({ goals }: Intent, placing?: Placing): Course {
  const suspended = goals.filter(({ hold }) => hold === 'suspended').map(({ member }) => member.name)
  const held = suspended.length > 0 ? { suspended } : {}
  if (!placing) return held
  const { status, selection, progress, schedule } = placing
  const drained = drainedVerdict(schedule, { ...status, picks: selection.picks })
  return {
    ...(progress && isUnderWay(progress) && { stages: stageForecasts(placing, progress) }),
    ...(hasStopped(progress) && { stopped: progress?.state }),
    ...held,
    ...(drained && drained.status !== 'True' && { draining: drained.message }),
  }
}

/**
 * A member loses a copy only on the word of the stored status. This is the placement with a status that stands
 * in nobody's way: its picks are recorded, those that are leaving have gone, and no member waits for its turn.
 * Undefined if the status is like that already.
 */
export function settled(
  placement: KubeObject,
  { status, selection, progress }: Placing,
): KubeObject | undefined {
  const picks = selection.picks?.filter(({ leaving }) => !leaving)
  const observedGeneration = placement.metadata.generation
  const repicks =
    picks && (!jsonEqual(picks, status.picks) || observedGeneration !== status.observedGeneration)
  if (!repicks && !(isUnderWay(progress) && status.rollout)) return undefined
  const rollout = isUnderWay(progress) ? undefined : status.rollout
  return { ...placement, status: asWireJson({ ...status, picks, observedGeneration, rollout }) }
}
