import { setCondition } from '../../conditions/condition.js'
import { extended } from '../../objects/json/fields.js'
import type { Verdict } from '../api/problems.js'
import type { PlacementStatus } from '../api/status.js'
import { DRAINED } from './drained.js'

/** Sets conditions. One that is False stays as it is until it is True, or False for another reason. `Drained` warns of nothing, and need not. */
export function withVerdicts(
  status: PlacementStatus,
  verdicts: readonly Verdict[],
  observedGeneration: number | undefined,
  nowMs: number,
): PlacementStatus {
  let { conditions } = status
  for (const verdict of verdicts) {
    const previous = conditions?.find(({ type }) => type === verdict.type)
    const next =
      previous?.status === 'False' && verdict.status === 'Unknown' && verdict.type !== DRAINED
        ? previous
        : verdict
    conditions = setCondition(conditions, extended(next, { observedGeneration }), nowMs)
  }
  return extended(status, { observedGeneration, conditions })
}
