import type { KubeObject } from '../../../../core/objects/object.js'
import { NO_ERRORS, invalid } from '../../contract/field-error.js'
import { type Errors, noneNegative } from '../generic/checks.js'

type Counts = Readonly<Record<string, number | undefined>>

export interface CountRules {
  readonly notNegative: readonly string[]
  /** A count, the count that it may not exceed, and what a message calls the latter. */
  readonly limits: readonly (readonly [count: string, limit: string, label: string])[]
}

export const withinReplicas = (...counts: readonly string[]): CountRules['limits'] =>
  counts.map((count) => [count, 'replicas', 'status.replicas'])

/** Checks the numbers in the status of a workload. */
export function validateCounts(object: KubeObject, old: KubeObject | undefined, rules: CountRules): Errors {
  const status = object.status as Counts
  const collisions = (old?.status as Counts | undefined)?.collisionCount
  const isDecremented = collisions !== undefined && (status.collisionCount ?? -Infinity) < collisions
  return noneNegative(status, 'status', rules.notNegative).concat(
    rules.limits
      .filter(([count, limit]) => (status[count] ?? 0) > (status[limit] ?? 0))
      .map(([count, , label]) =>
        invalid(`status.${count}`, status[count] ?? 0, `cannot be greater than ${label}`),
      ),
    isDecremented
      ? invalid('status.collisionCount', status.collisionCount ?? 0, 'cannot be decremented')
      : NO_ERRORS,
  )
}

/** `terminatingReplicas` is behind a feature gate that is off. */
export function dropTerminatingReplicas(draft: Record<string, unknown>): void {
  const { terminatingReplicas, ...status } = draft.status as Counts
  if (terminatingReplicas !== undefined) draft.status = status
}
