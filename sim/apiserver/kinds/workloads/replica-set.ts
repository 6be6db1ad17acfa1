import { NO_ERRORS, Verbatim, invalid, required } from '../../contract/field-error.js'
import type { Labels } from '../../../../core/objects/object.js'
import { fieldAt } from '../generic/hooks.js'
import { defaultPodTemplate, validatePodTemplate } from '../pod/template.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { type Errors, noneNegative, unchanged } from '../generic/checks.js'
import { specDiffers } from '../generic/equivalence.js'
import { selects } from '../generic/label-selector.js'
import {
  type PodOwnerSpec,
  type PodTemplate,
  labelMismatch,
  podNameWarnings,
  validateLongRunning,
  validateOwnerSelector,
} from './pod-owner.js'
import { type CountRules, dropTerminatingReplicas, validateCounts, withinReplicas } from './replica-counts.js'

export interface ReplicatedSpec extends PodOwnerSpec {
  replicas?: number
}

interface ControllerSpec {
  replicas?: number
  minReadySeconds?: number
  selector?: Labels
  template?: PodTemplate
}

const PARTS = ['fullyLabeledReplicas', 'readyReplicas', 'availableReplicas']
const COUNTS: CountRules = {
  notNegative: ['replicas', ...PARTS, 'observedGeneration'],
  limits: [...withinReplicas(...PARTS), ['availableReplicas', 'readyReplicas', 'readyReplicas']],
}

const selectableFields = new Map([['status.replicas', fieldAt('status.replicas', '0')]])

/** The selector and template of a ReplicaSet, or of the Deployment that will make one. */
export function validateReplicatedPods(spec: ReplicatedSpec): Errors {
  const { selector, template } = spec
  const errors = validateOwnerSelector(spec, 'deployment')
  const matches = selects(selector, template.metadata.labels)
  if (matches === undefined)
    return errors.concat(invalid('spec.selector', new Verbatim(selector), 'invalid label selector'))
  return errors.concat(
    matches ? NO_ERRORS : labelMismatch(template),
    validatePodTemplate(template, 'spec.template'),
    validateLongRunning(template, 'ReplicaSet'),
  )
}

export const replicaSetRules: KindRules = {
  raisesGeneration: specDiffers,
  warnings: podNameWarnings,
  defaults(draft) {
    const spec = draft.spec as ReplicatedSpec
    spec.replicas ??= 1
    defaultPodTemplate(spec.template)
  },
  prepare: dropTerminatingReplicas,
  validate(object, { old, subresource }) {
    if (subresource) return validateCounts(object, old, COUNTS)
    const spec = object.spec as ReplicatedSpec
    return noneNegative(spec, 'spec', ['replicas', 'minReadySeconds']).concat(
      validateReplicatedPods(spec),
      old ? unchanged('spec.selector', spec.selector, (old.spec as ReplicatedSpec).selector) : NO_ERRORS,
    )
  },
}

function validateControllerTemplate({ selector = {}, template }: ControllerSpec): Errors {
  if (!template) return [required('spec.template')]
  const matches = Object.entries(selector).every(([key, value]) => template.metadata.labels?.[key] === value)
  return (matches ? NO_ERRORS : labelMismatch(template)).concat(
    validatePodTemplate(template, 'spec.template'),
    validateLongRunning(template, 'ReplicationController'),
  )
}

export const replicationControllerRules: KindRules = {
  raisesGeneration: specDiffers,
  selectableFields,
  warnings: podNameWarnings,
  defaults(draft) {
    const spec = draft.spec as ControllerSpec
    spec.replicas ??= 1
    if (spec.template) defaultPodTemplate(spec.template)
    const labels = spec.template?.metadata.labels
    if (!labels) return
    spec.selector ??= labels
    draft.metadata.labels ??= labels
  },
  validate(object, { old, subresource }) {
    if (subresource) return validateCounts(object, old, COUNTS)
    const spec = object.spec as ControllerSpec
    return noneNegative(spec, 'spec', ['minReadySeconds', 'replicas']).concat(
      spec.selector ? NO_ERRORS : required('spec.selector'),
      validateControllerTemplate(spec),
    )
  },
}
