import { setOwn } from '../../objects/json/fields.js'
import { divideByFederation } from './federation.js'
import { checkPlanInput, type PlanInput } from './input.js'
import { least, orderedShares, raiseInOrder } from './shares.js'
import { divideByWebster } from './webster.js'

/** What `planReplicas` returns. */
export interface ReplicaPlan {
  /** Replicas by cluster, for every cluster. Those that fit nowhere are left out. */
  readonly plan: Record<string, number>
  /** What clusters were due beyond their capacity. Only `Federation` has any. */
  readonly overflow: Record<string, number>
}

/**
 * Divides replicas among clusters: minimums first, then by weight within each maximum and capacity.
 * The arithmetic is exact, and the order of `clusters` never matters. Throws on a number that is
 * negative or not whole, a minimum above its maximum, a repeated cluster or an unknown method.
 */
export function planReplicas(input: PlanInput): ReplicaPlan {
  checkPlanInput(input)
  const shares = orderedShares(input)
  const remaining = raiseInOrder(shares, BigInt(input.replicas), (each) => least(each.minimum, each.capacity))
  const divide = input.method === 'Federation' ? divideByFederation : divideByWebster
  divide(shares, remaining, input.rebalance ?? false)

  const result: ReplicaPlan = { plan: {}, overflow: {} }
  for (const cluster of input.clusters.toSorted()) setOwn(result.plan, cluster, 0)
  for (const { cluster, assigned, overflow } of shares) {
    setOwn(result.plan, cluster, Number(assigned))
    if (overflow > 0n) setOwn(result.overflow, cluster, Number(overflow))
  }
  return result
}
