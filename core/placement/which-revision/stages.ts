import type { Member } from '../../objects/fleet.js'
import { groupBy } from '../../objects/group-by.js'
import { matchesSelector } from '../../objects/selectors.js'
import type { Policy } from '../api/policy.js'
import type { StageSpec } from '../api/rollout.js'

export interface Stage extends StageSpec {
  readonly members: readonly Member[]
}

/** Members in no stage come last, in one without a name. */
const LAST: StageSpec = { name: '' }

/** The stages in order. A member is in the first that selects it, or else in the first without a selector. */
export function stagesOf({ stages }: Pick<Policy, 'stages'>, members: readonly Member[]): Stage[] {
  const rest = stages.find(({ selector }) => !selector) ?? LAST
  const byStage = groupBy(
    members,
    ({ labels }) =>
      (stages.find(({ selector }) => selector && matchesSelector(selector, labels)) ?? rest).name,
  )
  return [...stages, ...(byStage.has(LAST.name) ? [LAST] : [])].map((stage) => ({
    ...stage,
    members: byStage.get(stage.name) ?? [],
  }))
}

export function concurrencyOf({ maxConcurrent = Infinity, members }: Stage): number {
  if (typeof maxConcurrent === 'number') return maxConcurrent
  return Math.max(1, Math.floor((members.length * parseInt(maxConcurrent)) / 100))
}
