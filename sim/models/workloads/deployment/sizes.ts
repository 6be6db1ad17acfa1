import { oldestFirst } from '../../pods/ownership.js'
import type { ReplicaSet } from '../replica-set.js'
import {
  availableOf,
  type Deployment,
  DESIRED_REPLICAS,
  type Generations,
  isRecreated,
  leewayOf,
  MAX_REPLICAS,
  numberIn,
  revisionOf,
  setsOf,
  sizeOf,
  sum,
} from './deployment.js'

/** The next size of each ReplicaSet that a step concerns. */
export type Sizes = ReadonlyMap<ReplicaSet, number>

const isActive = (set: ReplicaSet): boolean => sizeOf(set) > 0

export const emptied = (sets: readonly ReplicaSet[]): Sizes =>
  new Map(sets.filter(isActive).map((set) => [set, 0]))

/** Whether `replicas` has changed since the ReplicaSets were last sized. */
export const wasRescaled = ({ spec }: Deployment, generations: Generations): boolean =>
  setsOf(generations).some(
    (set) => isActive(set) && (numberIn(set, DESIRED_REPLICAS) ?? spec.replicas) !== spec.replicas,
  )

/** The size that the latest ReplicaSet may have now. */
export function latestSize(deployment: Deployment, generations: Generations): number {
  const { replicas } = deployment.spec
  if (isRecreated(deployment)) return replicas
  // A ReplicaSet that was just shrunk still has its pods.
  const taken = sum(setsOf(generations), (set) => Math.max(sizeOf(set), set.status?.replicas ?? 0))
  const room = replicas + leewayOf(deployment).surge - taken
  return Math.min(replicas, (generations.latest?.spec.replicas ?? 0) + Math.max(0, room))
}

/** One step of a rolling update: grow the latest if it can, or else shrink the old as far as is safe. */
export function rollingStep(deployment: Deployment, latest: ReplicaSet, old: readonly ReplicaSet[]): Sizes {
  const size = latestSize(deployment, { latest, old })
  if (size !== sizeOf(latest)) return new Map([[latest, size]])
  const floor = deployment.spec.replicas - leewayOf(deployment).unavailable
  // A status can still count pods that an earlier step has given up.
  const serving = (set: ReplicaSet): number => Math.min(sizeOf(set), availableOf(set))
  let brokenAllowance = sum(old, sizeOf) + serving(latest) - floor
  let servingAllowance = sum(old, serving) + serving(latest) - floor
  const sizes = new Map<ReplicaSet, number>()
  for (const set of old) {
    const broken = Math.max(0, Math.min(brokenAllowance, sizeOf(set) - serving(set)))
    const spare = Math.max(0, Math.min(servingAllowance, sizeOf(set) - broken))
    brokenAllowance -= broken
    servingAllowance -= spare
    if (broken + spare > 0) sizes.set(set, sizeOf(set) - broken - spare)
  }
  return sizes
}

/** In the middle of a rollout, each ReplicaSet keeps its share. The largest takes what rounding leaves. */
function proportionalSizes(deployment: Deployment, active: readonly ReplicaSet[]): Sizes {
  const { replicas } = deployment.spec
  const [allowed, total] = [replicas > 0 ? replicas + leewayOf(deployment).surge : 0, sum(active, sizeOf)]
  const direction = Math.sign(allowed - total)
  const ordered = active.toSorted(
    (a, b) => sizeOf(b) - sizeOf(a) || direction * (revisionOf(b) - revisionOf(a) || oldestFirst(b, a)),
  )
  let left = allowed - total
  const sizes = new Map<ReplicaSet, number>()
  for (const set of ordered) {
    const due = Math.round((sizeOf(set) * allowed) / (numberIn(set, MAX_REPLICAS) || total)) - sizeOf(set)
    const change = left === 0 ? 0 : direction > 0 ? Math.min(due, left) : Math.max(due, left)
    sizes.set(set, sizeOf(set) + change)
    left -= change
  }
  const [largest] = ordered
  if (largest) sizes.set(largest, Math.max(0, (sizes.get(largest) ?? 0) + left))
  return sizes
}

/** Follows `replicas` without advancing the rollout. */
export function scalingStep(deployment: Deployment, generations: Generations): Sizes {
  const { replicas } = deployment.spec
  const { latest, old } = generations
  const active = setsOf(generations).filter(isActive)
  if (active.length <= 1) {
    const only = active[0] ?? latest ?? old.at(-1)
    return new Map(only ? [[only, replicas]] : [])
  }
  const counts = latest && [sizeOf(latest), availableOf(latest), numberIn(latest, DESIRED_REPLICAS)]
  if (counts?.every((count) => count === replicas)) return emptied(old)
  return isRecreated(deployment) ? emptied(active.slice(0, -1)) : proportionalSizes(deployment, active)
}
