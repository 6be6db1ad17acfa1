import { type Fields, isFields, own, valueAt } from '../objects/json.js'
import type { KubeObject } from '../objects/object.js'
import type { SchedulingAdapter, SchedulingInput } from './adapter.js'
import { divideMinimum } from './autoscaler-minimum.js'
import { planReplicas } from './plan/plan-replicas.js'

type Counts = Readonly<Record<string, number>>

/** Each member's `minReplicas` and `maxReplicas`. A maximum of 0 means no autoscaler. */
export interface AutoscalerSchedule {
  readonly minima: Counts
  readonly maxima: Counts
}

function countAt(object: KubeObject, ...path: readonly string[]): number | undefined {
  const value = valueAt(object, ...path)
  return typeof value === 'number' ? value : undefined
}

function schedule(input: SchedulingInput<AutoscalerSchedule>): AutoscalerSchedule | undefined {
  const { object, policy, clusters, previous } = input
  const maximum = countAt(object, 'spec', 'maxReplicas')
  if (policy.mode !== 'Divide' || maximum === undefined) return undefined
  const { method, rebalance, preferences } = policy
  const key = `${object.metadata.namespace ?? ''}/${object.metadata.name}`
  const shared = { key, method, rebalance, preferences, clusters: clusters.map(({ name }) => name) }
  const lost = clusters.filter(({ state }) => state === 'lost')
  const { plan: maxima } = planReplicas({
    ...shared,
    replicas: maximum,
    current: previous?.maxima,
    capacity: lost.length < clusters.length ? Object.fromEntries(lost.map(({ name }) => [name, 0])) : {},
  })
  const replicas = countAt(object, 'spec', 'minReplicas') ?? 1
  return { minima: divideMinimum({ ...shared, replicas, current: previous?.minima }, maxima), maxima }
}

function shape(object: KubeObject, bounds: AutoscalerSchedule, cluster: string): KubeObject | undefined {
  const maxReplicas = own(bounds.maxima, cluster)
  if (!maxReplicas) return undefined
  const spec = isFields(object.spec) ? object.spec : {}
  return { ...object, spec: { ...spec, minReplicas: own(bounds.minima, cluster), maxReplicas } }
}

/** Metrics and conditions describe one cluster's pods, and have no sum. */
function sumStatus(copies: readonly KubeObject[]): Fields {
  const total = (field: string): number =>
    copies.reduce((sum, copy) => sum + (countAt(copy, 'status', field) ?? 0), 0)
  const lastScaleTime = copies
    .map((copy) => valueAt(copy, 'status', 'lastScaleTime'))
    .filter((time) => typeof time === 'string')
    .sort()
    .at(-1)
  return {
    currentReplicas: total('currentReplicas'),
    desiredReplicas: total('desiredReplicas'),
    ...(lastScaleTime !== undefined && { lastScaleTime }),
  }
}

/** Under `Divide`, splits a HorizontalPodAutoscaler's minimum and maximum among the members. */
export const autoscalerAdapter: SchedulingAdapter<AutoscalerSchedule> = {
  kinds: [{ apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler' }],
  schedule,
  shape,
  sumStatus,
}
