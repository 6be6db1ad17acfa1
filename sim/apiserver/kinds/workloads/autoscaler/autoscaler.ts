import { type Fields, jsonEqual, valueAt } from '../../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../../core/objects/object.js'
import { NO_ERRORS, forbidden, invalid, required } from '../../../contract/field-error.js'
import type { Draft, KindRules, Write } from '../../../contract/kind-rules.js'
import { type Metric, type TargetReference, cpuMetric, validateMetric, validateReference } from './metrics.js'
import { type Errors, noneNegative, oneOf } from '../../generic/checks.js'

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

function within(field: string, value: number | undefined, min: 0 | 1, max = Infinity): Errors {
  if (value === undefined || (value >= min && value <= max)) return NO_ERRORS
  const tooLow = min === 0 ? 'must be greater than or equal to zero' : 'must be greater than zero'
  return [invalid(field, value, value < min ? tooLow : `must be less than or equal to ${max}`)]
}

function validateScalingRules(rules: ScalingRules | undefined, path: string): Errors {
  if (!rules) return NO_ERRORS
  return within(`${path}.stabilizationWindowSeconds`, rules.stabilizationWindowSeconds, 0, 3600).concat(
    oneOf(`${path}.selectPolicy`, rules.selectPolicy, ['Disabled', 'Max', 'Min']),
    rules.policies?.flatMap(({ type, value, periodSeconds }, index) =>
      oneOf(`${path}.policies[${index}].type`, type, ['Percent', 'Pods']).concat(
        within(`${path}.policies[${index}].value`, value, 1),
        within(`${path}.policies[${index}].periodSeconds`, periodSeconds, 1, 1800),
      ),
    ) ?? required(`${path}.policies`, 'must specify at least one Policy'),
  )
}

/** A ReplicationController is the only kind in the core group that can be scaled. */
function validateTargetGroup({ apiVersion = '', kind }: TargetReference): Errors {
  const field = 'spec.scaleTargetRef.apiVersion'
  const slashes = apiVersion.split('/').length - 1
  if (slashes > 1) return [invalid(field, apiVersion, `unexpected GroupVersion string: ${apiVersion}`)]
  const hasGroup = apiVersion.indexOf('/') > 0
  return hasGroup || kind === 'ReplicationController'
    ? NO_ERRORS
    : [invalid(field, apiVersion, 'apiVersion must specify API group')]
}

export function validateAutoscaler(object: KubeObject, { subresource }: Write): Errors {
  if (subresource)
    return noneNegative(object.status as Fields, 'status', ['currentReplicas', 'desiredReplicas'])
  const {
    scaleTargetRef,
    minReplicas = 1,
    maxReplicas,
    metrics = [],
    behavior,
  } = object.spec as AutoscalerSpec
  const canWake = metrics.some(({ type }) => type === 'Object' || type === 'External')
  return NO_ERRORS.concat(
    minReplicas < 1
      ? invalid('spec.minReplicas', minReplicas, 'must be greater than or equal to 1')
      : NO_ERRORS,
    maxReplicas < 1 ? invalid('spec.maxReplicas', maxReplicas, 'must be greater than 0') : NO_ERRORS,
    maxReplicas < minReplicas
      ? invalid('spec.maxReplicas', maxReplicas, 'must be greater than or equal to `minReplicas`')
      : NO_ERRORS,
    validateReference(scaleTargetRef, 'spec.scaleTargetRef'),
    validateTargetGroup(scaleTargetRef),
    metrics.flatMap((metric, index) => validateMetric(metric, `spec.metrics[${index}]`)),
    minReplicas === 0 && !canWake
      ? forbidden(
          'spec.metrics',
          'must specify at least one Object or External metric to support scaling to zero replicas',
        )
      : NO_ERRORS,
    validateScalingRules(behavior?.scaleUp, 'spec.behavior.scaleUp'),
    validateScalingRules(behavior?.scaleDown, 'spec.behavior.scaleDown'),
  )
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
  validate: validateAutoscaler,
}
