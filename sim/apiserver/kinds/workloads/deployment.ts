import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { NO_ERRORS, Verbatim, forbidden, invalid, notSupported } from '../../contract/field-error.js'
import { defaultPodTemplate } from '../pod/template.js'
import type { KindRules } from '../../contract/kind-rules.js'
import {
  type Errors,
  type IntOrPercent,
  amountOf,
  countOrPercent,
  countOrShare,
  noneNegative,
  notNegative,
  unchanged,
} from '../generic/checks.js'
import { specDiffers } from '../generic/equivalence.js'
import { podNameWarnings } from './pod-owner.js'
import { type CountRules, dropTerminatingReplicas, validateCounts, withinReplicas } from './replica-counts.js'
import { type ReplicatedSpec, validateReplicatedPods } from './replica-set.js'

interface DeploymentSpec extends ReplicatedSpec {
  strategy: { type?: string; rollingUpdate?: { maxUnavailable?: IntOrPercent; maxSurge?: IntOrPercent } }
  progressDeadlineSeconds?: number
}

const PARTS = ['updatedReplicas', 'readyReplicas', 'availableReplicas']
const COUNTS: CountRules = {
  notNegative: ['observedGeneration', 'replicas', ...PARTS, 'unavailableReplicas', 'collisionCount'],
  limits: [...withinReplicas(...PARTS), ['availableReplicas', 'readyReplicas', 'readyReplicas']],
}
const RESET_BY_MAIN = [['status']]
const RESET_BY_STATUS = [['spec'], ['metadata', 'labels']]

function validateStrategy({ strategy }: DeploymentSpec): Errors {
  const path = 'spec.strategy.rollingUpdate'
  if (strategy.type === 'Recreate') {
    const detail = "may not be specified when strategy `type` is 'Recreate'"
    return strategy.rollingUpdate ? [forbidden(path, detail)] : NO_ERRORS
  }
  if (strategy.type !== 'RollingUpdate') {
    return [notSupported('spec.strategy', new Verbatim(strategy), ['Recreate', 'RollingUpdate'])]
  }
  const { maxUnavailable, maxSurge } = strategy.rollingUpdate ?? {}
  return countOrShare(`${path}.maxUnavailable`, maxUnavailable).concat(
    countOrPercent(`${path}.maxSurge`, maxSurge),
    amountOf(maxUnavailable) === 0 && amountOf(maxSurge) === 0
      ? invalid(`${path}.maxUnavailable`, maxUnavailable, 'may not be 0 when `maxSurge` is 0')
      : NO_ERRORS,
  )
}

export const deploymentRules: KindRules = {
  raisesGeneration: (next, old) =>
    specDiffers(next, old) || !jsonEqual(next.metadata.annotations, old.metadata.annotations),
  warnings: podNameWarnings,
  resetFields: (subresource) => (subresource === 'status' ? RESET_BY_STATUS : RESET_BY_MAIN),
  defaults(draft) {
    const spec = draft.spec as DeploymentSpec
    spec.replicas ??= 1
    spec.strategy.type ??= 'RollingUpdate'
    if (spec.strategy.type === 'RollingUpdate') {
      spec.strategy.rollingUpdate = { maxUnavailable: '25%', maxSurge: '25%', ...spec.strategy.rollingUpdate }
    }
    spec.revisionHistoryLimit ??= 10
    spec.progressDeadlineSeconds ??= 600
    defaultPodTemplate(spec.template)
  },
  prepare: dropTerminatingReplicas,
  validate(object, { old, subresource }) {
    if (subresource) return validateCounts(object, old, COUNTS)
    const spec = object.spec as DeploymentSpec
    const { progressDeadlineSeconds = Infinity, minReadySeconds = 0 } = spec
    return notNegative('spec.replicas', spec.replicas).concat(
      validateReplicatedPods(spec),
      validateStrategy(spec),
      noneNegative(spec, 'spec', ['minReadySeconds', 'revisionHistoryLimit', 'progressDeadlineSeconds']),
      progressDeadlineSeconds <= minReadySeconds
        ? invalid(
            'spec.progressDeadlineSeconds',
            progressDeadlineSeconds,
            'must be greater than minReadySeconds',
          )
        : NO_ERRORS,
      old ? unchanged('spec.selector', spec.selector, (old.spec as DeploymentSpec).selector) : NO_ERRORS,
    )
  },
}
