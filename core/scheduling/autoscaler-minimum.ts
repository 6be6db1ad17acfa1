import { own } from '../objects/json/fields.js'
import { preferenceOf } from './planner-input.js'
import type { PlanInput, ReplicaPreference } from './plan/input.js'
import { planReplicas } from './plan/plan-replicas.js'

/**
 * Divides an autoscaler's minimum among the clusters that have a share of its maximum. Each gets at
 * least 1, even if the sum then passes the minimum, and never more than its share.
 */
export function divideMinimum(
  input: PlanInput,
  maxima: Readonly<Record<string, number>>,
): Record<string, number> {
  const maximumOf = (name: string): number => own(maxima, name) ?? 0
  const wishOf = (name: string): ReplicaPreference => preferenceOf(input.preferences, name)
  const clusters = input.clusters.filter((name) => maximumOf(name) > 0)
  const divide = (
    replicas: number,
    limitsOf: (name: string) => ReplicaPreference,
  ): Record<string, number> => {
    const preferences = Object.fromEntries(clusters.map((name) => [name, limitsOf(name)]))
    return planReplicas({ ...input, clusters, replicas, preferences }).plan
  }
  // A server that accepts a minimum of 0 scales to zero, and has no floor.
  const floor = Math.min(1, input.replicas)
  const total = Math.max(input.replicas, floor * clusters.length)

  // The floors come first: the planner would let one preferred minimum use up another's floor.
  const aboveFloor = divide(total - floor * clusters.length, (name) => {
    const { weight, minReplicas = 0 } = wishOf(name)
    const wanted = Math.max(0, Math.min(minReplicas, maximumOf(name)) - floor)
    return { weight, minReplicas: wanted, maxReplicas: wanted }
  })
  const byWeight = divide(total, (name) => ({
    weight: wishOf(name).weight,
    minReplicas: floor + (own(aboveFloor, name) ?? 0),
    maxReplicas: maximumOf(name),
  }))
  // What is still left fits only where the weight is 0.
  return divide(total, (name) => ({
    weight: 1,
    minReplicas: own(byWeight, name),
    maxReplicas: maximumOf(name),
  }))
}
