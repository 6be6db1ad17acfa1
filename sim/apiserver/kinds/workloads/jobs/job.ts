import { type Fields, isFields, own, valueAt } from '../../../../../core/objects/json/fields.js'
import type { KubeObject, Labels, ObjectMeta } from '../../../../../core/objects/object.js'
import { NO_ERRORS, Verbatim, immutable, invalid, required } from '../../../contract/field-error.js'
import { dnsLabelObjections, labelValueObjections } from '../../../validation/names.js'
import { fieldAt } from '../../generic/hooks.js'
import { defaultPodTemplate } from '../../pod/template.js'
import type { Draft, KindRules } from '../../../contract/kind-rules.js'
import { type Errors, unchanged } from '../../generic/checks.js'
import { equalExcept, equivalent, specDiffers } from '../../generic/equivalence.js'
import { defaultFailurePolicy } from './job-policies.js'
import { type JobSpec, isIndexed, validateJobSpec } from './job-spec.js'
import { type JobStatus, validateJobStatus } from './job-status.js'
import { selects, validateSelector } from '../../generic/label-selector.js'
import { type PodTemplate, podNameWarnings, validateTemplateLabels } from '../pod-owner.js'

const UID_LABEL = 'batch.kubernetes.io/controller-uid'
const MAX_INT32 = 2 ** 31 - 1
const IMMUTABLE = [
  'selector',
  'completionMode',
  'podFailurePolicy',
  'backoffLimitPerIndex',
  'managedBy',
  'successPolicy',
] as const
const SCHEDULING = ['nodeSelector', 'tolerations', 'schedulingGates', 'affinity']

const generatedLabels = ({ name = '', uid = '' }: ObjectMeta): Labels => ({
  [UID_LABEL]: uid,
  'batch.kubernetes.io/job-name': name,
  'controller-uid': uid,
  'job-name': name,
})

function generateSelector(draft: Draft, isNameGenerated = false): void {
  const spec = draft.spec as JobSpec
  const { template, selector } = spec
  const labels = { ...generatedLabels(draft.metadata), ...template.metadata.labels }
  // A job without labels shows its template's, the generated ones included. Those that it takes from a
  // template that had none arrive after validation, so a name too long for a label is not held against them.
  const fits =
    template.metadata.labels !== undefined || labelValueObjections(draft.metadata.name ?? '').length === 0
  // With a generated name the server works on a copy, in which the two no longer share their labels.
  const isCopy = isNameGenerated && template.metadata.labels !== undefined
  if (fits && !isCopy && draft.metadata.labels === template.metadata.labels) draft.metadata.labels = labels
  draft.spec = {
    ...spec,
    selector: { ...selector, matchLabels: { [UID_LABEL]: draft.metadata.uid, ...selector?.matchLabels } },
    template: { ...template, metadata: { ...template.metadata, labels } },
  }
}

function validateGenerated(metadata: ObjectMeta, { selector, template }: JobSpec): Errors {
  if (!selector) return NO_ERRORS
  const expected = generatedLabels(metadata)
  const { labels } = template.metadata
  const errors = Object.entries(expected).flatMap(([key, value]) => {
    if (own(labels, key) === value) return NO_ERRORS
    const [field, detail] = [`spec.template.metadata.labels[${key}]`, `must be '${value}'`]
    return own(labels, key) === undefined ? required(field, detail) : invalid(field, labels, detail)
  })
  if (selects(selector, expected) !== false) return errors
  return [...errors, invalid('spec.selector', new Verbatim(selector), '`selector` not auto-generated')]
}

function validateHostnames(name: string, spec: JobSpec): Errors {
  const last = `${name}-${(spec.completions ?? 0) - 1}`
  if (!isIndexed(spec) || (spec.completions ?? 0) <= 0 || dnsLabelObjections(last).length === 0)
    return NO_ERRORS
  return [invalid('metadata.name', name, `will not able to create pod with invalid DNS label: ${last}`)]
}

function differsOnlyInScheduling(template: PodTemplate, old: PodTemplate): boolean {
  const affinityOf = ({ spec }: PodTemplate): Fields => (isFields(spec.affinity) ? spec.affinity : {})
  return (
    equalExcept(template.metadata, old.metadata, ['labels', 'annotations']) &&
    equalExcept(template.spec, old.spec, SCHEDULING) &&
    equalExcept(affinityOf(template), affinityOf(old), ['nodeAffinity'])
  )
}

function validateCompletionsChange(spec: JobSpec, old: JobSpec): Errors {
  const { completions, parallelism } = spec
  if (!isIndexed(spec)) return unchanged('spec.completions', completions, old.completions)
  if (completions === undefined || completions === old.completions || completions === parallelism)
    return NO_ERRORS
  return [invalid('spec.completions', completions, 'can only be modified in tandem with spec.parallelism')]
}

function validateChange(spec: JobSpec, old: KubeObject): Errors {
  const before = old.spec as JobSpec
  const isWaiting = before.suspend && !valueAt(old, 'status', 'startTime')
  const isAllowed = isWaiting ? differsOnlyInScheduling : equivalent
  return validateCompletionsChange(spec, before).concat(
    isAllowed(spec.template, before.template)
      ? NO_ERRORS
      : immutable('spec.template', new Verbatim(spec.template)),
    IMMUTABLE.flatMap((key) => unchanged(`spec.${key}`, spec[key], before[key])),
  )
}

export const jobRules: KindRules = {
  raisesGeneration: specDiffers,
  selectableFields: new Map([['status.successful', fieldAt('status.succeeded', '0')]]),
  warnings: podNameWarnings,
  defaults(draft) {
    const spec = draft.spec as JobSpec
    if (spec.parallelism === undefined) spec.completions ??= 1
    spec.parallelism ??= 1
    spec.backoffLimit ??= spec.backoffLimitPerIndex === undefined ? 6 : MAX_INT32
    spec.manualSelector ??= false
    spec.completionMode ??= 'NonIndexed'
    spec.suspend ??= false
    spec.podReplacementPolicy ??= spec.podFailurePolicy ? 'Failed' : 'TerminatingOrFailed'
    if (spec.template.metadata.labels) draft.metadata.labels ??= spec.template.metadata.labels
    defaultFailurePolicy(spec.podFailurePolicy)
    defaultPodTemplate(spec.template)
  },
  prepare(draft, { isNameGenerated, old }) {
    if (!old && !(draft.spec as JobSpec).manualSelector) generateSelector(draft, isNameGenerated)
  },
  validate(job, { old, subresource }) {
    const spec = job.spec as JobSpec
    if (old && subresource) return validateJobStatus(job.status as JobStatus, old.status as JobStatus, spec)
    return (spec.manualSelector ? NO_ERRORS : validateGenerated(job.metadata, spec)).concat(
      validateJobSpec(spec, 'spec'),
      spec.selector ? validateSelector(spec.selector, 'spec.selector') : required('spec.selector'),
      validateTemplateLabels(spec),
      validateHostnames(job.metadata.name ?? '', spec),
      old ? validateChange(spec, old) : NO_ERRORS,
    )
  },
}
