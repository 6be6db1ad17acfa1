import type { Member } from '../../../objects/fleet.js'
import type { KubeObject } from '../../../objects/object.js'
import type { Policy } from '../../../placement/api/policy.js'
import type { Progress } from '../../../placement/api/rollout.js'
import type { PlacementStatus } from '../../../placement/api/status.js'
import type { ToPlace } from '../../../placement/what-to-hold/intent.js'
import { type MemberSelection, selectMembers } from '../../../placement/which-members/selection.js'
import { currentProgress, goalOf, hasStopped, turnsIn } from '../../../placement/which-revision/progress.js'
import {
  lastRunRevisions,
  overridesIn,
  revisionsByMember,
  revisionsInUse,
} from '../../../placement/which-revision/revisions.js'
import { stagesOf } from '../../../placement/which-revision/stages.js'
import { fleet, now, type Program } from '../../../programs/program.js'
import { readClosures } from '../observe/closures.js'
import { readIndexesAfter, readRevisions, type RevisionToRun } from '../observe/revisions.js'

/** Which members a placement is on, and the revision of each. */
export interface Assigned {
  /** The whole fleet, as it was seen. */
  readonly members: readonly Member[]
  readonly selection: MemberSelection
  readonly progress?: Progress
  readonly toPlace: ToPlace
}

export function* assignRevisions(
  placement: KubeObject,
  status: PlacementStatus,
  policy: Policy,
  toRun: RevisionToRun,
  { eventually }: { readonly eventually?: boolean },
): Program<Assigned> {
  const { spec } = policy
  const { index } = toRun.revision
  const isNews =
    status.observedGeneration !== placement.metadata.generation ||
    (status.rollout ?? status).revision !== index
  const closures = yield* readClosures(isNews)
  const { members } = yield* fleet()
  const selection = selectMembers(placement, policy, status, { members, closures, nowMs: yield* now() })
  const aim = {
    revision: index,
    isPinned: spec.revision !== undefined,
    latestWithOverrides: spec.overrides?.length ? toRun.latest : undefined,
  }
  const progress =
    spec.rollout && currentProgress(spec.rollout, status, aim, stagesOf(policy, selection.members))
  const { completed, begunAfter } = lastRunRevisions(status, members)
  const begun = begunAfter === undefined ? [] : yield* readIndexesAfter(placement, begunAfter)
  const others = new Set([...completed, ...begun, ...revisionsInUse(progress)])
  others.delete(index)
  const opened = [toRun, ...(yield* readRevisions(placement, [...others]))]
  const stored = opened.map((each) => each.revision)
  const revision = stored.find((each) => progress && each.index === goalOf(progress)) ?? toRun.revision
  const goesByTurns = progress && (!eventually || hasStopped(progress))
  const staged = goesByTurns ? { turns: turnsIn(progress), stored } : undefined
  const toPlace = {
    policy,
    revision,
    revisions: revisionsByMember(selection.members, revision, staged),
    overridesOf: overridesIn(policy, progress, opened),
    closures: selection.closures,
    lastRun: stored,
  }
  return { members, selection, progress, toPlace }
}
