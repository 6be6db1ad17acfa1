import { type Fields, isFields, own, valueAt } from '../../../../../core/objects/json/fields.js'
import type { KubeObject, Labels, ObjectMeta } from '../../../../../core/objects/object.js'
import { Verbatim, immutable } from '../../../contract/field-error.js'
import { dnsLabelObjections, labelValueObjections } from '../../../validation/names.js'
import { fieldAt } from '../../generic/hooks.js'
import { defaultPodTemplate } from '../../pod/template.js'
import type { Draft, KindRules } from '../../../contract/kind-rules.js'
import { equalExcept, equivalent, specDiffers } from '../../generic/equivalence.js'
import { defaultFailurePolicy } from './job-policies.js'
import { type JobSpec, isIndexed, checkJobSpec } from './job-spec.js'
import { type JobStatus, checkJobStatus } from './job-status.js'
import { selects, checkSelector } from '../../generic/label-selector.js'
import { type PodTemplate, podNameWarnings, checkTemplateLabels } from '../pod-owner.js'
import { type Findings, checkedBy } from '../../generic/findings.js'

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

function checkGenerated(found: Findings, metadata: ObjectMeta, { selector, template }: JobSpec): void {
  const expected = generatedLabels(metadata)
  const { labels } = template.metadata
  for (const [key, value] of Object.entries(expected)) {
    const [field, detail] = [`spec.template.metadata.labels[${key}]`, `must be '${value}'`]
    if (own(labels, key) === undefined) found.required(field, detail)
    else if (own(labels, key) !== value) found.invalid(field, labels, detail)
  }
  if (selects(selector, expected) === false)
    found.invalid('spec.selector', new Verbatim(selector), '`selector` not auto-generated')
}

function checkHostnames(found: Findings, name: string, { completions = 0 }: JobSpec): void {
  const last = `${name}-${completions - 1}`
  if (completions > 0 && dnsLabelObjections(last).length > 0)
    found.invalid('metadata.name', name, `will not able to create pod with invalid DNS label: ${last}`)
}

function differsOnlyInScheduling(template: PodTemplate, old: PodTemplate): boolean {
  const affinityOf = ({ spec }: PodTemplate): Fields => (isFields(spec.affinity) ? spec.affinity : {})
  return (
    equalExcept(template.metadata, old.metadata, ['labels', 'annotations']) &&
    equalExcept(template.spec, old.spec, SCHEDULING) &&
    equalExcept(affinityOf(template), affinityOf(old), ['nodeAffinity'])
  )
}

function checkChange(found: Findings, spec: JobSpec, old: KubeObject): void {
  const before = old.spec as JobSpec
  const { completions, parallelism, template } = spec
  if (!isIndexed(spec)) found.unchanged('spec.completions', completions, before.completions)
  else if (completions !== undefined && completions !== before.completions && completions !== parallelism)
    found.invalid('spec.completions', completions, 'can only be modified in tandem with spec.parallelism')
  const isWaiting = before.suspend && !valueAt(old, 'status', 'startTime')
  const isAllowed = isWaiting ? differsOnlyInScheduling : equivalent
  if (!isAllowed(template, before.template)) found.add(immutable('spec.template', new Verbatim(template)))
  for (const key of IMMUTABLE) found.unchanged(`spec.${key}`, spec[key], before[key])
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
  validatesUid: true,
  validate: checkedBy((found, job, { old, subresource }) => {
    const spec = job.spec as JobSpec
    if (old && subresource)
      return checkJobStatus(found, job.status as JobStatus, old.status as JobStatus, spec)
    if (spec.selector && !spec.manualSelector) checkGenerated(found, job.metadata, spec)
    checkJobSpec(found, 'spec', spec)
    if (spec.selector) checkSelector(found, 'spec.selector', spec.selector)
    else found.required('spec.selector')
    checkTemplateLabels(found, spec)
    if (isIndexed(spec)) checkHostnames(found, job.metadata.name ?? '', spec)
    if (old) checkChange(found, spec, old)
  }),
}
