import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { Verbatim } from '../../contract/field-error.js'
import { defaultPodTemplate } from '../pod/template.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { specDiffers } from '../generic/equivalence.js'
import { podNameWarnings } from './pod-owner.js'
import {
  type CountRules,
  dropTerminatingReplicas,
  withinReplicas,
  workloadValidation,
} from './replica-counts.js'
import { type ReplicatedSpec, checkReplicatedPods } from './replica-set.js'
import { type RollingUpdate, checkCountOrShare, checkCountOrPercent, amountOf } from './percentages.js'
import type { Findings } from '../generic/findings.js'

interface DeploymentSpec extends ReplicatedSpec {
  strategy: { type?: string; rollingUpdate?: RollingUpdate }
  progressDeadlineSeconds?: number
}

const PARTS = ['updatedReplicas', 'readyReplicas', 'availableReplicas']
const COUNTS: CountRules = {
  notNegative: ['observedGeneration', 'replicas', ...PARTS, 'unavailableReplicas', 'collisionCount'],
  limits: [...withinReplicas(...PARTS), ['availableReplicas', 'readyReplicas', 'readyReplicas']],
}
const RESET_BY_MAIN = [['status']]
const RESET_BY_STATUS = [['spec'], ['metadata', 'labels']]

function checkStrategy(found: Findings, { strategy }: DeploymentSpec): void {
  const path = 'spec.strategy.rollingUpdate'
  if (strategy.type === 'RollingUpdate') {
    const { maxUnavailable, maxSurge } = strategy.rollingUpdate ?? {}
    checkCountOrShare(found, `${path}.maxUnavailable`, maxUnavailable)
    checkCountOrPercent(found, `${path}.maxSurge`, maxSurge)
    if (amountOf(maxUnavailable) === 0 && amountOf(maxSurge) === 0)
      found.invalid(`${path}.maxUnavailable`, maxUnavailable, 'may not be 0 when `maxSurge` is 0')
  } else if (strategy.type !== 'Recreate') {
    found.notSupported('spec.strategy', new Verbatim(strategy), ['Recreate', 'RollingUpdate'])
  } else if (strategy.rollingUpdate) {
    found.forbidden(path, "may not be specified when strategy `type` is 'Recreate'")
  }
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
  validate: workloadValidation<DeploymentSpec>(COUNTS, (found, spec, old) => {
    const { progressDeadlineSeconds: deadline = Infinity, minReadySeconds = 0 } = spec
    found.notNegative('spec.replicas', spec.replicas)
    checkReplicatedPods(found, spec)
    checkStrategy(found, spec)
    found.noneNegative('spec', spec, ['minReadySeconds', 'revisionHistoryLimit', 'progressDeadlineSeconds'])
    if (deadline <= minReadySeconds)
      found.invalid('spec.progressDeadlineSeconds', deadline, 'must be greater than minReadySeconds')
    if (old) found.unchanged('spec.selector', spec.selector, old.selector)
  }),
}
