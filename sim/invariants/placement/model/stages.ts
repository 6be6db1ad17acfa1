import { durationMs } from '../../../../core/objects/duration.js'
import { own } from '../../../../core/objects/json/fields.js'
import type { Labels } from '../../../../core/objects/object.js'
import { matches, type Placement } from './placement.js'
import type { Progress, Stage } from './rollout-fields.js'

/** Members in no stage come last. */
const LAST: Stage = { name: '' }

export const stagesIn = ({ spec }: Placement): Stage[] => [...(spec.rollout?.stages ?? []), LAST]

export function stageOf(placement: Placement, labels: Labels): Stage {
  const stages = stagesIn(placement)
  return (
    stages.find(({ clusterSelector }) => clusterSelector && matches(clusterSelector, labels)) ??
    stages.find(({ clusterSelector }) => !clusterSelector) ??
    LAST
  )
}

export const describeStage = ({ name }: Stage): string => (name ? `stage ${name}` : 'the last stage')

export const soakMsOf = ({ soak = '0s' }: Stage): number => durationMs(soak)

export const deadlineMsOf = ({ spec }: Placement): number => durationMs(spec.rollout?.deadline ?? '15m')

export const concurrencyIn = ({ maxConcurrent = Infinity }: Stage, members: number): number =>
  typeof maxConcurrent === 'string'
    ? Math.max(1, Math.trunc((parseFloat(maxConcurrent) * members) / 100))
    : maxConcurrent

export const isApproved = ({ spec }: Placement, { name, approval }: Stage, revision: number): boolean =>
  !approval || own(spec.rollout?.approved, name) === revision

/** Whether members get revisions by turns. */
export const isStaged = ({ spec }: Placement): boolean => !!spec.rollout && spec.revision === undefined

export const isStopped = (progress: Progress | undefined): boolean =>
  progress?.state === 'Halted' || progress?.state === 'RolledBack'

const NOBODY: NonNullable<Progress['given']> = []
const turns = new WeakMap<object, ReadonlyMap<string, number>>()

/** By member, the revision that is on record as its own. `turns-in-order` checks each change of that record. */
export function turnsOf({ status }: Placement): ReadonlyMap<string, number> {
  const given = status?.rollout?.given ?? NOBODY
  const known =
    turns.get(given) ??
    new Map(given.flatMap(({ revision, members }) => members.map((name) => [name, revision])))
  turns.set(given, known)
  return known
}

/** The newest revision that is on record as having passed the stage. */
export const passedIn = (progress: Progress | undefined, { name }: Stage): number | undefined =>
  progress?.passed?.find((each) => each.name === name)?.revision ?? progress?.completeRevision

/** The revision that all members should end on. */
export const goalIn = (progress: Progress | undefined): number | undefined =>
  progress?.state === 'RolledBack' ? progress.completeRevision : progress?.revision

/** Those that members run, that a newcomer or a rollback would get, and the one that lends them its overrides. */
export function revisionsNeededBy({ status }: Placement): number[] {
  if (!status?.rollout) return []
  const { revision, completeRevision = revision, given = [], passed = [], overridesFrom } = status.rollout
  const needed = [revision, completeRevision, ...[...given, ...passed].map((each) => each.revision)]
  return overridesFrom !== undefined && Math.min(...needed) < overridesFrom
    ? [...needed, overridesFrom]
    : needed
}
