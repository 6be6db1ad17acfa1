import { groupBy } from '../../objects/group-by.js'
import type { Progress, RolloutSpec } from '../api/rollout.js'
import type { PlacementStatus } from '../api/status.js'
import type { Stage } from './stages.js'

/** By member, the revision that it has had its turn for. */
export type Turns = ReadonlyMap<string, number>

export function turnsIn(progress: Progress | undefined): Map<string, number> {
  const turns = new Map<string, number>()
  for (const { revision, members } of progress?.given ?? [])
    for (const name of members) turns.set(name, revision)
  return turns
}

export function withTurns({ given: _, ...progress }: Progress, turns: Turns): Progress {
  const given = [...groupBy(turns.keys(), (name) => turns.get(name) as number)]
    .map(([revision, members]) => ({ revision, members: members.sort() }))
    .sort((left, right) => left.revision - right.revision)
  return given.length > 0 ? { ...progress, given } : progress
}

/** The newest revision that has passed a stage. */
export const passedBy = ({ passed, completeRevision }: Progress, { name }: Stage): number | undefined =>
  passed?.find((stage) => stage.name === name)?.revision ?? completeRevision

/** What outlasts one revision's way through the stages. */
export const lastingPartOf = ({
  completeRevision,
  passed,
  given,
  overridesFrom,
}: Partial<Progress>): Partial<Progress> => ({
  ...(completeRevision !== undefined && { completeRevision }),
  ...(passed && { passed }),
  ...(given && { given }),
  ...(overridesFrom !== undefined && { overridesFrom }),
})

/** The progress with every member at one revision, and every stage passed by it. */
function withAllAt(
  { passed: _, ...progress }: Progress,
  revision: number,
  stages: readonly Stage[],
): Progress {
  const turns = new Map(stages.flatMap(({ members }) => members.map(({ name }) => [name, revision])))
  return withTurns({ ...progress, completeRevision: revision }, turns)
}

/** A first revision has nothing to return to, and stays halted. */
export function rolledBackIfAsked(spec: RolloutSpec, progress: Progress, stages: readonly Stage[]): Progress {
  const { state, completeRevision } = progress
  return state === 'Halted' && spec.onFailure === 'Rollback' && completeRevision !== undefined
    ? withAllAt({ ...progress, state: 'RolledBack' }, completeRevision, stages)
    : progress
}

/** The revision that a placement is to roll out. */
interface Aim {
  readonly revision: number
  readonly isPinned: boolean
  /** The latest revision, if it holds overrides. */
  readonly latestWithOverrides?: number
}

/** What ran before the placement had stages counts as complete. */
function beforeStages({ revision }: PlacementStatus, { latestWithOverrides }: Aim): Progress | undefined {
  if (revision === undefined) return undefined
  const overrides = latestWithOverrides !== undefined && { overridesFrom: latestWithOverrides }
  return { revision, state: 'Complete', completeRevision: revision, ...overrides }
}

/**
 * The stored progress, brought up to date with the spec and the fleet. It gives no member a turn that
 * rests on another's health: `advanceRollout` does that, once the members have been read.
 */
export function currentProgress(
  spec: RolloutSpec,
  status: PlacementStatus,
  aim: Aim,
  stages: readonly Stage[],
): Progress {
  const { revision, isPinned } = aim
  const stored = status.rollout ?? beforeStages(status, aim)
  const goesOn = stored?.revision === revision && (!isPinned || stored.completeRevision === revision)
  const progress: Progress = goesOn
    ? stored
    : { ...lastingPartOf(stored ?? {}), revision, state: 'Progressing' }
  if (isPinned) return withAllAt(progress, revision, stages)
  const before = turnsIn(progress)
  const turns = new Map<string, number>()
  for (const stage of stages) {
    const passed = passedBy(progress, stage) ?? -1
    for (const { name } of stage.members) {
      const turn = Math.max(before.get(name) ?? -1, passed)
      if (turn >= 0) turns.set(name, turn)
    }
  }
  return rolledBackIfAsked(spec, withTurns(progress, turns), stages)
}

export const hasStopped = (progress: Progress | undefined): boolean =>
  progress?.state === 'Halted' || progress?.state === 'RolledBack'

/** The revision that all members are to run in the end. */
export const goalOf = ({ state, revision, completeRevision = revision }: Progress): number =>
  state === 'RolledBack' ? completeRevision : revision
