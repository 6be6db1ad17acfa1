import { isFields, jsonEqual, valueAt } from '../../../core/objects/json/fields.js'
import type { Labels } from '../../../core/objects/object.js'
import { dns1035LabelName, dnsLabelName, pathSegmentName } from '../validation/names.js'
import { contentChanged, specChanged, workloadScale } from '../kinds/generic/hooks.js'
import { fixedFields } from '../kinds/generic/fixed-fields.js'
import { statusAlone } from '../kinds/generic/status-writes.js'
import type { KindRules } from '../contract/kind-rules.js'

const RBAC = ['roles', 'rolebindings', 'clusterroles', 'clusterrolebindings'].map(
  (plural) => `${plural}.rbac.authorization.k8s.io`,
)
const ADMISSION = [
  ...['mutatingwebhookconfigurations', 'validatingwebhookconfigurations'],
  ...['validatingadmissionpolicies', 'validatingadmissionpolicybindings'],
].map((plural) => `${plural}.admissionregistration.k8s.io`)
const STORAGE = [
  'csidrivers',
  'csinodes',
  'storageclasses',
  'volumeattachments',
  'volumeattributesclasses',
].map((plural) => `${plural}.storage.k8s.io`)
const DEVICES = ['deviceclasses', 'resourceclaims', 'resourceclaimtemplates', 'resourceslices'].map(
  (plural) => `${plural}.resource.k8s.io`,
)
const FLOW_CONTROL = ['flowschemas', 'prioritylevelconfigurations'].map(
  (plural) => `${plural}.flowcontrol.apiserver.k8s.io`,
)

const NOT_ENFORCED = ['the simulator stores this object but does not enforce it']

/** Each trait, with the resources that have it. */
const TRAITS: readonly (readonly [KindRules, readonly string[]])[] = [
  [{ nameRule: dns1035LabelName }, ['services']],
  [{ nameRule: dnsLabelName }, ['statefulsets.apps']],
  [
    { nameRule: pathSegmentName },
    [
      ...RBAC,
      ...['events', 'poddisruptionbudgets.policy'],
      ...['certificatesigningrequests.certificates.k8s.io', 'apiservices.apiregistration.k8s.io'],
    ],
  ],
  [
    { raisesGeneration: specChanged },
    [
      ...['pods', 'replicationcontrollers', 'daemonsets.apps', 'replicasets.apps', 'statefulsets.apps'],
      ...['jobs.batch', 'cronjobs.batch', 'poddisruptionbudgets.policy'],
      ...['ingresses', 'ingressclasses', 'networkpolicies'].map((plural) => `${plural}.networking.k8s.io`),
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
    [
      ...RBAC,
      'endpoints',
      'events',
      'limitranges',
      'services',
      'leases.coordination.k8s.io',
      'runtimeclasses.node.k8s.io',
    ],
  ],
  [
    { unconditionalUpdate: false },
    [
      ...ADMISSION,
      ...['leases.coordination.k8s.io', 'poddisruptionbudgets.policy', 'runtimeclasses.node.k8s.io'],
      ...['csidrivers', 'csinodes', 'csistoragecapacities', 'volumeattachments'].map(
        (x) => `${x}.storage.k8s.io`,
      ),
      'apiservices.apiregistration.k8s.io',
    ],
  ],
  [
    { deleteReturnsObject: true },
    [
      ...STORAGE,
      ...DEVICES,
      ...['pods', 'podtemplates', 'services', 'serviceaccounts', 'resourcequotas'],
      ...['persistentvolumes', 'persistentvolumeclaims'],
    ],
  ],
  [
    { anyFinalizerName: true },
    [
      ...ADMISSION,
      'leases.coordination.k8s.io',
      'apiservices.apiregistration.k8s.io',
      'runtimeclasses.node.k8s.io',
      'poddisruptionbudgets.policy',
    ],
  ],
  [
    statusAlone,
    [
      ...FLOW_CONTROL,
      'apiservices.apiregistration.k8s.io',
      'volumeattachments.storage.k8s.io',
      'validatingadmissionpolicies.admissionregistration.k8s.io',
    ],
  ],
  [{ validate: fixedFields(['data']) }, ['controllerrevisions.apps']],
  [{ createKeepsStatus: true }, ['nodes']],
  [{ defaultPropagation: 'Orphan' }, ['jobs.batch', 'replicationcontrollers']],
  [{ defaultPropagation: 'Unsupported' }, ['events']],
  [{ warnings: () => NOT_ENFORCED }, [...ADMISSION, 'apiservices.apiregistration.k8s.io']],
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
