import { requireShape } from '../objects/arguments.js'
import { listOf, struct, text } from '../objects/codecs.js'
import type { SchedulingAdapter } from './adapter.js'
import { autoscalerAdapter } from './autoscaler.js'
import { replicaAdapter } from './replicas.js'

const isAdapter = (adapter: Partial<SchedulingAdapter> | undefined): boolean =>
  listOf(struct({ apiVersion: text, kind: text }, {}, 'keep')).is(adapter?.kinds) &&
  typeof adapter?.schedule === 'function' &&
  typeof adapter.shape === 'function'

/** A user's adapters, checked, ahead of the built-in ones. */
export function withBuiltInAdapters(adapters: readonly SchedulingAdapter[]): readonly SchedulingAdapter[] {
  requireShape('createPlacementController', 'adapters', adapters, 'a list')
  const broken = adapters.findIndex((adapter) => !isAdapter(adapter))
  if (broken >= 0) {
    throw new TypeError(
      `createPlacementController: adapters[${broken}] needs kinds (each with apiVersion and kind), schedule and shape`,
    )
  }
  return [...adapters, replicaAdapter, autoscalerAdapter]
}
