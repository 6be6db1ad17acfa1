import { Verbatim } from '../../contract/field-error.js'
import type { Labels } from '../../../../core/objects/object.js'
import { fieldAt } from '../generic/hooks.js'
import { defaultPodTemplate } from '../pod/template.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { specDiffers } from '../generic/equivalence.js'
import { selects } from '../generic/label-selector.js'
import {
  type PodOwnerSpec,
  type PodTemplate,
  labelMismatch,
  podNameWarnings,
  checkOwnerSelector,
  checkServingTemplate,
} from './pod-owner.js'
import {
  type CountRules,
  dropTerminatingReplicas,
  withinReplicas,
  workloadValidation,
} from './replica-counts.js'
import type { Findings } from '../generic/findings.js'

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

/** The selector and template of a ReplicaSet, or of the Deployment that will make one. */
export function checkReplicatedPods(found: Findings, spec: ReplicatedSpec): void {
  const { selector, template } = spec
  checkOwnerSelector(found, spec, 'deployment')
  const matches = selects(selector, template.metadata.labels)
  if (matches === undefined)
    return found.invalid('spec.selector', new Verbatim(selector), 'invalid label selector')
  if (!matches) found.add(labelMismatch(template))
  checkServingTemplate(found, template, 'ReplicaSet')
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
  validate: workloadValidation<ReplicatedSpec>(COUNTS, (found, spec, old) => {
    found.noneNegative('spec', spec, ['replicas', 'minReadySeconds'])
    checkReplicatedPods(found, spec)
    if (old) found.unchanged('spec.selector', spec.selector, old.selector)
  }),
}

export const replicationControllerRules: KindRules = {
  raisesGeneration: specDiffers,
  selectableFields: new Map([['status.replicas', fieldAt('status.replicas', '0')]]),
  warnings: podNameWarnings,
  defaults(draft) {
    const spec = draft.spec as ControllerSpec
    spec.replicas ??= 1
    defaultPodTemplate(spec.template)
    const labels = spec.template?.metadata.labels
    if (!labels) return
    spec.selector ??= labels
    draft.metadata.labels ??= labels
  },
  validate: workloadValidation<ControllerSpec>(COUNTS, (found, spec) => {
    const { selector = {}, template } = spec
    found.noneNegative('spec', spec, ['minReadySeconds', 'replicas'])
    if (!spec.selector) found.required('spec.selector')
    if (!template) return found.required('spec.template')
    if (Object.entries(selector).some(([key, value]) => template.metadata.labels?.[key] !== value))
      found.add(labelMismatch(template))
    checkServingTemplate(found, template, 'ReplicationController')
  }),
}
