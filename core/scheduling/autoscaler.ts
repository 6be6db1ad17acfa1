import { type Decoded, integer, mapOf, struct } from '../objects/codecs.js'
import { type Fields, isFields, own, valueAt } from '../objects/json/fields.js'
import { identityOf, type KubeObject } from '../objects/object.js'
import type { SchedulingAdapter, SchedulingInput } from './adapter.js'
import { divideMinimum } from './autoscaler-minimum.js'
import { replicaAdapter } from './replicas.js'
import { numberAt, withReplicas } from './workload.js'

const bounds = struct({ minima: mapOf(integer(0)), maxima: mapOf(integer(0)) }, {})

/** Each member's `minReplicas` and `maxReplicas`. A maximum of 0, or none, means no autoscaler. */
type AutoscalerSchedule = Decoded<typeof bounds>

/** The maximum is divided like a workload's count, so that both meet outages in the same way. */
const asWorkload = (autoscaler: KubeObject): KubeObject =>
  withReplicas(autoscaler, numberAt(autoscaler, 'spec', 'maxReplicas'))

function schedule(input: SchedulingInput<AutoscalerSchedule>): AutoscalerSchedule | undefined {
  const { object, policy, clusters } = input
  const previous = bounds.is(input.previous) ? input.previous : undefined
  const maxima = replicaAdapter.schedule({
    object: asWorkload(object),
    policy,
    clusters: clusters.map(({ observed, ...cluster }) => ({
      ...cluster,
      observed: typeof observed === 'object' ? asWorkload(observed) : observed,
    })),
    previous: previous && { plan: previous.maxima },
  })?.plan
  if (!maxima) return undefined
  const minimum = {
    ...policy,
    key: identityOf(object),
    replicas: numberAt(object, 'spec', 'minReplicas') ?? 1,
    clusters: clusters.map(({ name }) => name),
    current: previous?.minima,
  }
  return { minima: divideMinimum(minimum, maxima), maxima }
}

function shape(
  object: KubeObject,
  { minima, maxima }: AutoscalerSchedule,
  cluster: string,
): KubeObject | undefined {
  const maxReplicas = own(maxima, cluster)
  if (!maxReplicas) return undefined
  const spec = isFields(object.spec) ? object.spec : {}
  return { ...object, spec: { ...spec, minReplicas: own(minima, cluster), maxReplicas } }
}

/** Metrics and conditions describe one cluster's pods, and have no sum. */
function sumStatus(copies: readonly KubeObject[]): Fields {
  const total = (field: string): number =>
    copies.reduce((sum, copy) => sum + (numberAt(copy, 'status', field) ?? 0), 0)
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
