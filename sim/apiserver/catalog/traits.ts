import { isFields, jsonEqual, valueAt } from '../../../core/objects/json/fields.js'
import type { Labels } from '../../../core/objects/object.js'
import { dns1035LabelName, dnsLabelName, pathSegmentName } from '../validation/names.js'
import { NOT_ENFORCED } from '../kinds/admission/webhooks.js'
import { contentChanged, specChanged, workloadScale } from '../kinds/generic/hooks.js'
import { fixedFields } from '../kinds/generic/fixed-fields.js'
import { statusAlone } from '../kinds/generic/status-writes.js'
import type { KindRules } from '../contract/kind-rules.js'

const inGroup = (group: string, ...plurals: readonly string[]): readonly string[] =>
  plurals.map((plural) => `${plural}.${group}.k8s.io`)

const RBAC = inGroup('rbac.authorization', 'roles', 'rolebindings', 'clusterroles', 'clusterrolebindings')
const ADMISSION = [
  ...inGroup('admissionregistration', 'mutatingwebhookconfigurations', 'validatingwebhookconfigurations'),
  ...inGroup('admissionregistration', 'validatingadmissionpolicies', 'validatingadmissionpolicybindings'),
]
const FLOW_CONTROL = inGroup('flowcontrol.apiserver', 'flowschemas', 'prioritylevelconfigurations')
const API_SERVICES = 'apiservices.apiregistration.k8s.io'
const BUDGETS = 'poddisruptionbudgets.policy'
const LEASES = 'leases.coordination.k8s.io'
const RUNTIME_CLASSES = 'runtimeclasses.node.k8s.io'

/** Each trait, with the resources that have it. */
const TRAITS: readonly (readonly [KindRules, readonly string[]])[] = [
  [{ nameRule: dns1035LabelName }, ['services']],
  [{ nameRule: dnsLabelName }, ['statefulsets.apps']],
  [
    { nameRule: pathSegmentName },
    [...RBAC, 'events', BUDGETS, 'certificatesigningrequests.certificates.k8s.io', API_SERVICES],
  ],
  [
    { raisesGeneration: specChanged },
    [
      ...['pods', 'replicationcontrollers', 'daemonsets.apps', 'replicasets.apps', 'statefulsets.apps'],
      ...['jobs.batch', 'cronjobs.batch', BUDGETS],
      ...inGroup('networking', 'ingresses', 'ingressclasses', 'networkpolicies'),
      ...FLOW_CONTROL,
      ...['deviceclasses.resource.k8s.io', 'resourceslices.resource.k8s.io'],
    ],
  ],
  [{ raisesGeneration: contentChanged }, [...ADMISSION, 'podtemplates']],
  [{ raisesGeneration: () => false }, ['priorityclasses.scheduling.k8s.io']],
  [
    {
      raisesGeneration: (next, old) =>
        specChanged(next, old) || !jsonEqual(next.metadata.annotations, old.metadata.annotations),
    },
    ['deployments.apps'],
  ],
  [
    { createOnUpdate: true },
    [...RBAC, 'endpoints', 'events', 'limitranges', 'services', LEASES, RUNTIME_CLASSES],
  ],
  [
    { unconditionalUpdate: false },
    [
      ...ADMISSION,
      ...inGroup('storage', 'csidrivers', 'csinodes', 'csistoragecapacities', 'volumeattachments'),
      ...[LEASES, BUDGETS, RUNTIME_CLASSES, API_SERVICES],
    ],
  ],
  [
    { deleteReturnsObject: true },
    [
      ...inGroup('storage', 'csidrivers', 'csinodes', 'storageclasses'),
      ...inGroup('storage', 'volumeattachments', 'volumeattributesclasses'),
      ...inGroup('resource', 'deviceclasses', 'resourceclaims', 'resourceclaimtemplates', 'resourceslices'),
      ...['pods', 'podtemplates', 'services', 'serviceaccounts', 'resourcequotas'],
      ...['persistentvolumes', 'persistentvolumeclaims'],
    ],
  ],
  [{ anyFinalizerName: true }, [...ADMISSION, LEASES, API_SERVICES, RUNTIME_CLASSES, BUDGETS]],
  [
    statusAlone,
    [
      ...FLOW_CONTROL,
      API_SERVICES,
      'volumeattachments.storage.k8s.io',
      'validatingadmissionpolicies.admissionregistration.k8s.io',
    ],
  ],
  [{ validate: fixedFields(['data']) }, ['controllerrevisions.apps']],
  [{ createKeepsStatus: true }, ['nodes']],
  [{ defaultPropagation: 'Orphan' }, ['jobs.batch', 'replicationcontrollers']],
  [{ defaultPropagation: 'Unsupported' }, ['events']],
  [{ warnings: () => [NOT_ENFORCED] }, [...ADMISSION, API_SERVICES]],
  [
    {
      scale: {
        ...workloadScale,
        selector(object) {
          const labels = valueAt(object, 'spec', 'selector')
          const matchLabels = isFields(labels) ? (labels as Labels) : {}
          return workloadScale.selector({ ...object, spec: { selector: { matchLabels } } })
        },
      },
    },
    ['replicationcontrollers'],
  ],
]

/** The simple ways in which a built-in resource departs from the generic rules. Its own rules override them. */
export const traitsOf = (storage: string): KindRules =>
  TRAITS.reduce<KindRules>(
    (rules, [trait, resources]) => (resources.includes(storage) ? { ...rules, ...trait } : rules),
    {},
  )
