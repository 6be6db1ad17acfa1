import { type Fields, compareText, isFields, own } from '../../../../../core/objects/json/fields.js'
import { stringifyJson } from '../../../../../core/objects/json/json-text.js'
import type { KubeObject } from '../../../../../core/objects/object.js'
import { definition } from '../../../schema/built-in.js'
import { decodeTyped } from '../../../schema/decode.js'
import type { KindRules } from '../../../contract/kind-rules.js'
import { type Metric, cpuMetric } from './metrics.js'
import { type Side, metricFromV1, metricToV1 } from './v1-metrics.js'
import {
  type AutoscalerSpec,
  CARRIED,
  type ScalingRules,
  defaultAutoscalerSpec,
  withoutCarried,
  checkAutoscaler,
} from './autoscaler.js'
import { checkedBy } from '../../generic/findings.js'

const decoded = (struct: string, value: unknown): Fields =>
  decodeTyped(definition(`io.k8s.api.autoscaling.${struct}`), value).value as Fields

const cpuUtilizationOf = ({ type, resource }: Metric, side: Side): number | undefined =>
  type === 'Resource' && resource?.name === 'cpu' ? resource[side]?.averageUtilization : undefined

/** Behaviour is written with the capitalised names of the server's own struct. */
const rulesToV1 = (rules: ScalingRules = {}): Fields => ({
  StabilizationWindowSeconds: rules.stabilizationWindowSeconds ?? null,
  SelectPolicy: rules.selectPolicy ?? null,
  Policies:
    rules.policies?.map(({ type, value, periodSeconds }) => ({
      Type: type,
      Value: value,
      PeriodSeconds: periodSeconds,
    })) ?? null,
  Tolerance: null,
})

function fromStored(stored: KubeObject): KubeObject {
  const { metrics = [], behavior, ...spec } = stored.spec as AutoscalerSpec
  const status = stored.status as { currentMetrics: readonly Metric[] | null; conditions?: unknown }
  const readings = status.currentMetrics ?? []
  const others = metrics.filter((metric) => cpuUtilizationOf(metric, 'target') === undefined)
  const carried = Object.entries({
    [CARRIED.metrics]: others.length > 0 && others.map((metric) => metricToV1(metric, 'target')),
    [CARRIED.currentMetrics]: readings.length > 0 && readings.map((metric) => metricToV1(metric, 'current')),
    [CARRIED.behavior]: behavior && {
      ScaleUp: rulesToV1(behavior.scaleUp),
      ScaleDown: rulesToV1(behavior.scaleDown),
    },
    [CARRIED.conditions]: status.conditions,
  }).flatMap(([key, value]) => (value ? [[key, stringifyJson(value)] as const] : []))
  const annotations = [...Object.entries(stored.metadata.annotations ?? {}), ...carried].sort(([a], [b]) =>
    compareText(a, b),
  )
  const cpu = (list: readonly Metric[], side: Side): readonly number[] =>
    list.flatMap((metric) => cpuUtilizationOf(metric, side) ?? [])
  return {
    kind: stored.kind,
    apiVersion: 'autoscaling/v1',
    metadata:
      carried.length > 0
        ? { ...stored.metadata, annotations: Object.fromEntries(annotations) }
        : stored.metadata,
    spec: decoded('v1.HorizontalPodAutoscalerSpec', {
      ...spec,
      targetCPUUtilizationPercentage: cpu(metrics, 'target')[0],
    }),
    status: decoded('v1.HorizontalPodAutoscalerStatus', {
      ...status,
      currentCPUUtilizationPercentage: cpu(readings, 'current').at(-1),
    }),
  }
}

/** An annotation that cannot be read is ignored, as the server ignores it. */
function carriedValue(
  { metadata }: KubeObject,
  key: string,
  reviver?: (key: string, value: unknown) => unknown,
): unknown {
  try {
    // eslint-disable-next-line json/keeps-digits -- It needs a reviver, and its integers have 32 bits.
    return JSON.parse(own(metadata.annotations, key) ?? 'null', reviver)
  } catch {
    return null
  }
}

const uncapitalised = (_key: string, value: unknown): unknown =>
  isFields(value)
    ? Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key.charAt(0).toLowerCase() + key.slice(1), item]),
      )
    : value

const readable = (struct: string, value: unknown): boolean =>
  isFields(value) && decodeTyped(definition(`io.k8s.api.autoscaling.v2.${struct}`), value).errors.length === 0

function carriedList(
  object: KubeObject,
  key: string,
  struct: string,
  convert = (item: Fields): Fields => item,
): readonly Fields[] {
  const list = carriedValue(object, key)
  const items = Array.isArray(list) && list.every(isFields) ? list.map(convert) : []
  return items.every((item) => readable(struct, item)) ? items : []
}

function storedSpecOf(object: KubeObject): AutoscalerSpec {
  const sent = object.spec as { targetCPUUtilizationPercentage?: number }
  const cpu = sent.targetCPUUtilizationPercentage
  const others = carriedList(object, CARRIED.metrics, 'MetricSpec', (metric) =>
    metricFromV1(metric, 'target'),
  )
  const behavior = carriedValue(object, CARRIED.behavior, uncapitalised) as Fields
  const hasBehavior =
    readable('HorizontalPodAutoscalerBehavior', behavior) && (behavior.scaleUp ?? behavior.scaleDown)
  return decoded('v2.HorizontalPodAutoscalerSpec', {
    ...sent,
    metrics: cpu === undefined ? others : [...others, cpuMetric(cpu)],
    behavior: hasBehavior ? behavior : undefined,
  }) as unknown as AutoscalerSpec
}

function toStored(object: KubeObject): KubeObject {
  const spec = storedSpecOf(object)
  defaultAutoscalerSpec(spec)
  const sent = object.status as { currentCPUUtilizationPercentage?: number }
  const averageUtilization = sent.currentCPUUtilizationPercentage
  const readings = carriedList(object, CARRIED.currentMetrics, 'MetricStatus', (metric) =>
    metricFromV1(metric, 'current'),
  )
  const cpu =
    averageUtilization === undefined
      ? undefined
      : [{ resource: { name: 'cpu', current: { averageUtilization } }, type: 'Resource' }]
  const status = decoded('v2.HorizontalPodAutoscalerStatus', {
    ...sent,
    currentMetrics: readings.length > 0 ? readings : cpu,
    conditions: carriedList(object, CARRIED.conditions, 'HorizontalPodAutoscalerCondition'),
  })
  return {
    kind: object.kind,
    apiVersion: 'autoscaling/v2',
    metadata: withoutCarried(object.metadata),
    spec,
    status,
  }
}

/** `autoscaling/v1` is a view of the stored `autoscaling/v2`. */
export const autoscalerV1Rules: KindRules = {
  view: { toStored, fromStored },
  defaults(draft) {
    // Ownership is recorded after the conversion there and back, which adds the default metric.
    Object.assign(draft, fromStored(toStored(draft)))
  },
  prepare(draft, { old, subresource }) {
    // Annotations carry parts of both spec and status, and a write may change only one of the two.
    const next = toStored(draft)
    const before = old && toStored(old)
    const kept = subresource ? { spec: before?.spec } : { status: before?.status ?? { desiredReplicas: 0 } }
    Object.assign(draft, fromStored({ ...next, ...kept }))
  },
  validate: checkedBy((found, object, write) =>
    checkAutoscaler(found, { ...object, spec: storedSpecOf(object) }, write),
  ),
}
