import { type Findings, checkedBy } from '../generic/findings.js'
import type { KindRules } from '../../contract/kind-rules.js'

type Counts = Readonly<Record<string, number | undefined>>

export interface CountRules {
  readonly notNegative: readonly string[]
  /** A count, the count that it may not exceed, and what a message calls the latter. */
  readonly limits: readonly (readonly [count: string, limit: string, label: string])[]
}

export const withinReplicas = (...counts: readonly string[]): CountRules['limits'] =>
  counts.map((count) => [count, 'replicas', 'status.replicas'])

function checkCounts(found: Findings, status: Counts, old: Counts | undefined, rules: CountRules): void {
  found.noneNegative('status', status, rules.notNegative)
  for (const [key, limit, label] of rules.limits) {
    const count = status[key] ?? 0
    if (count > (status[limit] ?? 0)) found.invalid(`status.${key}`, count, `cannot be greater than ${label}`)
  }
  if (old?.collisionCount !== undefined && (status.collisionCount ?? -Infinity) < old.collisionCount)
    found.invalid('status.collisionCount', status.collisionCount ?? 0, 'cannot be decremented')
}

/** Validates a workload: the numbers of its status on a status write, and otherwise its spec. */
export const workloadValidation = <Spec>(
  counts: CountRules,
  checkSpec: (found: Findings, spec: Spec, old: Spec | undefined) => void,
): KindRules['validate'] =>
  checkedBy((found, { spec, status }, { old, subresource }) => {
    if (subresource) checkCounts(found, status as Counts, old?.status as Counts | undefined, counts)
    else checkSpec(found, spec as Spec, old?.spec as Spec | undefined)
  })

/** `terminatingReplicas` is behind a feature gate that is off. */
export function dropTerminatingReplicas(draft: Record<string, unknown>): void {
  const { terminatingReplicas, ...status } = draft.status as Counts
  if (terminatingReplicas !== undefined) draft.status = status
}
