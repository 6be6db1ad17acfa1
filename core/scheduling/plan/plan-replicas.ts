import { setOwn } from '../../objects/json/fields.js'
import { divideByFederation } from './federation.js'
import { type PlanInput, sharesIn } from './input.js'
import { atMost, byPrecedence, raiseInOrder } from './shares.js'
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
  const shares = sharesIn(input)
  const remaining = raiseInOrder(shares, input.replicas, (each) => atMost(each.minimum, each.capacity))
  const divide = input.method === 'Federation' ? divideByFederation : divideByWebster
  divide(shares, remaining, input.rebalance ?? false)

  const result: ReplicaPlan = { plan: {}, overflow: {} }
  // The sum turns a capacity of -0 into 0.
  for (const { cluster, assigned } of shares) setOwn(result.plan, cluster, assigned + 0)
  for (const { cluster, overflow } of byPrecedence(shares.filter((each) => each.overflow > 0)))
    setOwn(result.overflow, cluster, overflow)
  return result
}
