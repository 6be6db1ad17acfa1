import { type Fields, jsonEqual, valueAt } from '../../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../../core/objects/object.js'
import type { Draft, JudgedWrite, KindRules } from '../../../contract/kind-rules.js'
import { type Metric, type TargetReference, cpuMetric, checkReference, checkMetric } from './metrics.js'
import { type Findings, checkedBy } from '../../generic/findings.js'

export interface ScalingRules {
  stabilizationWindowSeconds?: number
  selectPolicy?: string
  policies?: readonly { readonly type: string; readonly value: number; readonly periodSeconds: number }[]
  tolerance?: string
}

export interface AutoscalerSpec {
  scaleTargetRef: TargetReference
  minReplicas?: number
  maxReplicas: number
  metrics?: readonly Metric[]
  behavior?: { scaleUp?: ScalingRules; scaleDown?: ScalingRules }
}

/** The annotations in which `autoscaling/v1` carries what it has no fields for. */
export const CARRIED = {
  metrics: 'autoscaling.alpha.kubernetes.io/metrics',
  behavior: 'autoscaling.alpha.kubernetes.io/behavior',
  currentMetrics: 'autoscaling.alpha.kubernetes.io/current-metrics',
  conditions: 'autoscaling.alpha.kubernetes.io/conditions',
} as const

const CARRIED_KEYS: readonly string[] = Object.values(CARRIED)
const DOUBLING = { type: 'Percent', value: 100, periodSeconds: 15 }
const SCALE_UP = {
  stabilizationWindowSeconds: 0,
  selectPolicy: 'Max',
  policies: [{ type: 'Pods', value: 4, periodSeconds: 15 }, DOUBLING],
}
const SCALE_DOWN = { selectPolicy: 'Max', policies: [DOUBLING] }

export function withoutCarried(metadata: Draft['metadata']): Draft['metadata'] {
  const { annotations = {}, ...rest } = metadata
  const kept = Object.entries(annotations).filter(([key]) => !CARRIED_KEYS.includes(key))
  return kept.length > 0 ? { ...metadata, annotations: Object.fromEntries(kept) } : rest
}

/** Only absent policies get defaults. An empty list stays empty, and is then refused. */
function withDefaults(defaults: ScalingRules, rules: ScalingRules | undefined, sent: unknown): ScalingRules {
  const filled = { ...defaults, ...rules }
  if (jsonEqual(valueAt(sent, 'policies'), [])) delete filled.policies
  return filled
}

export function defaultAutoscalerSpec(spec: AutoscalerSpec, sent?: unknown): void {
  spec.minReplicas ??= 1
  spec.metrics ??= [cpuMetric(80)]
  if (!spec.behavior) return
  const { scaleUp, scaleDown } = spec.behavior
  spec.behavior = {
    scaleUp: withDefaults(SCALE_UP, scaleUp, valueAt(sent, 'spec', 'behavior', 'scaleUp')),
    scaleDown: withDefaults(SCALE_DOWN, scaleDown, valueAt(sent, 'spec', 'behavior', 'scaleDown')),
  }
}

function checkRange(
  found: Findings,
  field: string,
  value: number | undefined,
  min: 0 | 1,
  max = Infinity,
): void {
  found.atLeast(field, value, min, `must be greater than ${min === 0 ? 'or equal to zero' : 'zero'}`)
  found.between(field, value, -Infinity, max, `must be less than or equal to ${max}`)
}

function checkScalingRules(found: Findings, path: string, rules: ScalingRules): void {
  checkRange(found, `${path}.stabilizationWindowSeconds`, rules.stabilizationWindowSeconds, 0, 3600)
  found.oneOf(`${path}.selectPolicy`, rules.selectPolicy, ['Disabled', 'Max', 'Min'])
  if (!rules.policies) found.required(`${path}.policies`, 'must specify at least one Policy')
  rules.policies?.forEach(({ type, value, periodSeconds }, index) => {
    found.oneOf(`${path}.policies[${index}].type`, type, ['Percent', 'Pods'])
    checkRange(found, `${path}.policies[${index}].value`, value, 1)
    checkRange(found, `${path}.policies[${index}].periodSeconds`, periodSeconds, 1, 1800)
  })
}

/** A ReplicationController is the only kind in the core group that can be scaled. */
function checkTargetGroup(found: Findings, { apiVersion = '', kind }: TargetReference): void {
  const field = 'spec.scaleTargetRef.apiVersion'
  if (apiVersion.split('/').length > 2)
    found.invalid(field, apiVersion, `unexpected GroupVersion string: ${apiVersion}`)
  else if (apiVersion.indexOf('/') <= 0 && kind !== 'ReplicationController')
    found.invalid(field, apiVersion, 'apiVersion must specify API group')
}

export function checkAutoscaler(
  found: Findings,
  { spec, status }: KubeObject,
  { subresource }: JudgedWrite,
): void {
  if (subresource)
    return found.noneNegative('status', status as Fields, ['currentReplicas', 'desiredReplicas'])
  const { scaleTargetRef, minReplicas = 1, maxReplicas, metrics = [], behavior } = spec as AutoscalerSpec
  found.atLeast('spec.minReplicas', minReplicas, 1, 'must be greater than or equal to 1')
  found.positive('spec.maxReplicas', maxReplicas)
  found.atLeast(
    'spec.maxReplicas',
    maxReplicas,
    minReplicas,
    'must be greater than or equal to `minReplicas`',
  )
  checkReference(found, 'spec.scaleTargetRef', scaleTargetRef)
  checkTargetGroup(found, scaleTargetRef)
  metrics.forEach((metric, index) => checkMetric(found, `spec.metrics[${index}]`, metric))
  if (minReplicas === 0 && !metrics.some(({ type }) => type === 'Object' || type === 'External')) {
    const detail = 'must specify at least one Object or External metric to support scaling to zero replicas'
    found.forbidden('spec.metrics', detail)
  }
  if (behavior?.scaleUp) checkScalingRules(found, 'spec.behavior.scaleUp', behavior.scaleUp)
  if (behavior?.scaleDown) checkScalingRules(found, 'spec.behavior.scaleDown', behavior.scaleDown)
}

const withoutTolerance = ({ tolerance, ...rules }: ScalingRules = {}): ScalingRules => rules

export const autoscalerRules: KindRules = {
  defaults(draft, _isApply, sent) {
    defaultAutoscalerSpec(draft.spec as AutoscalerSpec, sent)
    draft.metadata = withoutCarried(draft.metadata)
  },
  prepare(draft) {
    const spec = draft.spec as AutoscalerSpec
    if (!spec.behavior) return
    // `tolerance` is behind a feature gate that is off.
    const { scaleUp, scaleDown } = spec.behavior
    draft.spec = {
      ...spec,
      behavior: { scaleUp: withoutTolerance(scaleUp), scaleDown: withoutTolerance(scaleDown) },
    }
  },
  validate: checkedBy(checkAutoscaler),
}
