import { valueAt } from '../objects/json/fields.js'
import type { SchedulingAdapter } from './adapter.js'
import { autoscalerAdapter } from './autoscaler.js'
import { replicaAdapter } from './replicas.js'

const isKind = (kind: unknown): boolean =>
  ['apiVersion', 'kind'].every((key) => typeof valueAt(kind, key) === 'string')

const isAdapter = (adapter: Partial<SchedulingAdapter> | undefined): boolean =>
  Array.isArray(adapter?.kinds) &&
  adapter.kinds.every(isKind) &&
  typeof adapter.schedule === 'function' &&
  typeof adapter.shape === 'function'

/** A user's adapters, checked, ahead of the built-in ones. */
export function withBuiltInAdapters(adapters: readonly SchedulingAdapter[]): readonly SchedulingAdapter[] {
  if (!Array.isArray(adapters as unknown))
    throw new TypeError('createPlacementController: adapters must be a list')
  const broken = adapters.findIndex((adapter) => !isAdapter(adapter))
  if (broken >= 0) {
    throw new TypeError(
      `createPlacementController: adapters[${broken}] needs kinds (each with apiVersion and kind), schedule and shape`,
    )
  }
  return [...adapters, replicaAdapter, autoscalerAdapter]
}
