import { own } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { fieldAt, fieldsAt } from '../generic/hooks.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { admitPod } from './admission.js'
import { MIRROR_ANNOTATION } from './validation/mirror.js'
import { withAppArmorFields } from './spec/app-armor.js'
import { defaultPodSpec } from './spec/defaults.js'
import { withoutGatedFields } from './spec/gated-fields.js'
import { withLabelKeys } from './spec/label-keys.js'
import { defaultRequests } from './spec/pod-resources.js'
import { type PodSpec, lastingContainers, specOf, statusOf } from './spec/shapes.js'
import { alignAddresses, checkStatus, gracePeriodSeconds, initialStatus, withKeptFields } from './status.js'
import { checkPodAnnotations, checkPodSpec } from './validation/spec.js'
import { checkSpecUpdate, isSameSpec } from './validation/update.js'
import { type Findings, checkedBy } from '../generic/findings.js'
import { checkProfileAnnotations } from './validation/security-conflicts.js'

const KEPT_BY_POD = [['status']]
const KEPT_BY_STATUS = [['spec'], ['metadata', 'deletionTimestamp'], ['metadata', 'ownerReferences']]

/** Templates go without these, so that a workload does not change when they do. */
function defaultPodOnly(spec: PodSpec): void {
  defaultRequests(spec)
  spec.enableServiceLinks ??= true
  if ((spec.terminationGracePeriodSeconds ?? 0) < 0) spec.terminationGracePeriodSeconds = 1
  if (!spec.hostNetwork) return
  for (const { ports = [] } of lastingContainers(spec))
    for (const port of ports) if (port.containerPort) port.hostPort ??= port.containerPort
}

function checkSpec(found: Findings, spec: PodSpec): void {
  checkPodSpec(found, 'spec', spec, true)
  spec.volumes?.forEach(({ projected }, position) =>
    projected?.sources?.forEach(({ serviceAccountToken }, index) => {
      if (!serviceAccountToken || spec.serviceAccountName) return
      const field = `spec.volumes[${position}].projected.sources[${index}].serviceAccountToken`
      found.forbidden(field, 'must not be specified when serviceAccountName is not set')
    }),
  )
  for (const list of ['containers', 'initContainers'] as const) {
    spec[list]?.forEach(({ image = '' }, index) => {
      if (image !== image.trim())
        found.invalid(`spec.${list}[${index}].image`, image, 'must not have leading or trailing whitespace')
    })
  }
}

function checkNewPod(found: Findings, spec: PodSpec): void {
  if (spec.ephemeralContainers) found.forbidden('spec.ephemeralContainers', 'cannot be set on create')
  if (spec.nodeName && spec.schedulingGates)
    found.forbidden('spec.nodeName', 'cannot be set until all schedulingGates have been cleared')
}

function checkMirror(found: Findings, pod: KubeObject, old: KubeObject): void {
  const [mark, oldMark] = [pod, old].map(({ metadata }) => own(metadata.annotations, MIRROR_ANNOTATION))
  if (mark === oldMark) return
  const change = oldMark === undefined ? 'add' : 'remove or update'
  found.forbidden(`metadata.annotations[${MIRROR_ANNOTATION}]`, `may not ${change} mirror pod annotation`)
}

export const podRules: KindRules = {
  selectableFields: new Map([
    ...fieldsAt('spec.nodeName', 'spec.restartPolicy', 'spec.schedulerName', 'spec.serviceAccountName'),
    ...fieldsAt('status.phase', 'status.podIP', 'status.nominatedNodeName'),
    ['spec.hostNetwork', fieldAt('spec.hostNetwork', 'false')],
    ['spec.host', fieldAt('spec.nodeName')],
    // A real server accepts this name, and has no value for it.
    ['status.podIPs', () => ''],
  ]),
  defaults(draft) {
    defaultPodSpec(specOf(draft))
    defaultPodOnly(specOf(draft))
    alignAddresses(statusOf(draft))
  },
  admit: admitPod,
  resetFields: (subresource) => (subresource === 'status' ? KEPT_BY_STATUS : KEPT_BY_POD),
  prepare(draft, { old, subresource, context }) {
    if (!subresource) draft.spec = withoutGatedFields(specOf(draft))
    if (!old) {
      const { labels, annotations } = draft.metadata
      draft.spec = withAppArmorFields(withLabelKeys(specOf(draft), labels), annotations)
      draft.status = initialStatus(specOf(draft), context.now())
    } else if (subresource === 'status') draft.status = withKeptFields(statusOf(draft), statusOf(old))
  },
  raisesGeneration: (next, old) => !isSameSpec(specOf(next), specOf(old)),
  validate: checkedBy((found, pod, { old, subresource }) => {
    const spec = specOf(pod)
    checkPodAnnotations(found, 'metadata.annotations', pod.metadata.annotations, spec)
    if (spec !== old?.spec) checkSpec(found, spec)
    if (old) checkMirror(found, pod, old)
    else checkProfileAnnotations(found, 'spec', pod.metadata.annotations, spec)
    if (!old) checkNewPod(found, spec)
    else if (subresource === 'status') checkStatus(found, pod, old)
    else if (spec !== old.spec) checkSpecUpdate(found, spec, specOf(old))
  }),
  gracePeriodSeconds,
}
