import { itemsAt, valueAt } from '../../../../core/objects/json/fields.js'
import { groupKind, type KubeObject } from '../../../../core/objects/object.js'
import { contains, differingPaths, managersOf, type Path, valueUnder, withValue } from './paths.js'

/** `either` is for what the rules leave to the hub's machinery in part: a revision may have less of it. */
type Fate = 'dropped' | 'copied' | 'either'

/** The steps of a path are parted by spaces, and `*` is each item of a list. */
type Rule = readonly [paths: readonly string[], fate?: (object: KubeObject, path: Path) => Fate]

const under = (prefix: string, ...keys: string[]): string[] => keys.map((key) => `${prefix} ${key}`)

const hasNoManagers = ({ metadata }: KubeObject): boolean => !metadata.managedFields?.length

/** What a server or its admission fills in has no manager. */
const isChosen = (object: KubeObject, path: Path): boolean =>
  hasNoManagers(object) || managersOf(object, path).length > 0

const unlessChosen = (object: KubeObject, path: Path): Fate => (isChosen(object, path) ? 'copied' : 'dropped')
const eitherUnlessChosen = (object: KubeObject, path: Path): Fate =>
  isChosen(object, path) ? 'copied' : 'either'
const either = (): Fate => 'either'

function fateOfNodePort(service: KubeObject, path: Path): Fate {
  const { port, protocol = 'TCP' } = valueUnder(service, path.slice(0, -1)) as {
    port: number
    protocol?: string
  }
  const key = `k:{"port":${port},"protocol":"${protocol}"}`
  const isOwned = service.metadata.managedFields?.some(({ fieldsV1 }) =>
    valueAt(fieldsV1, 'f:spec', 'f:ports', key, 'f:nodePort'),
  )
  return isOwned || hasNoManagers(service) ? 'copied' : 'dropped'
}

function fateOfBundle({ metadata: { labels, annotations } }: KubeObject): Fate {
  if (annotations?.['cert-manager.io/inject-ca-from']) return 'dropped'
  return Object.keys({ ...labels, ...annotations }).some((key) => /\/inject-.*ca/.test(key))
    ? 'either'
    : 'copied'
}

const fateOfBundleKey = (map: KubeObject): Fate => (fateOfBundle(map) === 'copied' ? 'copied' : 'either')
const fateOfRules = (role: KubeObject): Fate => (role.aggregationRule ? 'dropped' : 'copied')
const FILLED_BY_CONTROLLERS = new Set<Rule[1]>([fateOfBundle, fateOfBundleKey, fateOfRules])

const isToken = (object: KubeObject, path: Path): boolean =>
  String(valueUnder(object, [...path, 'name'])).startsWith('kube-api-access-')

/** A Pod that was exported from another cluster has chosen its token, which may go all the same. */
const hasInjectedToken = (pod: KubeObject): boolean =>
  !hasNoManagers(pod) && !JSON.stringify(pod.metadata.managedFields).includes('kube-api-access-')

const JOB_LABELS = ['controller-uid', 'job-name'].flatMap((key) => [key, `batch.kubernetes.io/${key}`])
const BINDING: Rule = [
  under(
    'metadata annotations',
    ...['bind-completed', 'bound-by-controller'].map((key) => `pv.kubernetes.io/${key}`),
    ...['storage-provisioner', 'selected-node'].map((key) => `volume.kubernetes.io/${key}`),
    'volume.beta.kubernetes.io/storage-provisioner',
  ),
]
const isBoundByController = ({ metadata }: KubeObject): boolean =>
  metadata.annotations?.['pv.kubernetes.io/bound-by-controller'] !== undefined
const WEBHOOK_BUNDLES: Rule[] = [[['webhooks * clientConfig caBundle'], fateOfBundle]]
const MOUNTS = ['spec containers * volumeMounts', 'spec initContainers * volumeMounts', 'spec volumes']

const OF_EVERY_KIND: Rule = [
  [
    'status',
    ...under('metadata', 'uid', 'resourceVersion', 'generation', 'creationTimestamp', 'deletionTimestamp'),
    ...under(
      'metadata',
      'deletionGracePeriodSeconds',
      'selfLink',
      'managedFields',
      'ownerReferences',
      'finalizers',
    ),
    ...under(
      'metadata annotations',
      'kubectl.kubernetes.io/last-applied-configuration',
      'deployment.kubernetes.io/revision',
    ),
  ],
]

const RULES = new Map<string, readonly Rule[]>([
  [
    '/Service',
    [
      [
        under('spec', 'clusterIP', 'clusterIPs'),
        ({ spec }) => (valueAt(spec, 'clusterIP') === 'None' ? 'copied' : 'dropped'),
      ],
      [['spec ports * nodePort'], fateOfNodePort],
      [under('spec', 'healthCheckNodePort', 'ipFamilies'), unlessChosen],
      [
        ['spec ipFamilyPolicy'],
        (service, path) =>
          (itemsAt(service.spec, 'ipFamilies').length > 1 ? eitherUnlessChosen : unlessChosen)(service, path),
      ],
    ],
  ],
  [
    'batch/Job',
    [
      [
        [
          'spec selector',
          ...under('metadata labels', ...JOB_LABELS),
          ...under('spec template metadata labels', ...JOB_LABELS),
        ],
        ({ spec }) => (valueAt(spec, 'manualSelector') ? 'copied' : 'dropped'),
      ],
    ],
  ],
  [
    '/PersistentVolumeClaim',
    [
      BINDING,
      [
        ['spec volumeName'],
        (claim, path) => (isBoundByController(claim) ? 'dropped' : eitherUnlessChosen(claim, path)),
      ],
      [
        ['spec storageClassName'],
        (claim, path) =>
          managersOf(claim, path).some((manager) => /^(kube-controller-manager|k3s)$/.test(manager))
            ? 'either'
            : unlessChosen(claim, path),
      ],
    ],
  ],
  [
    '/PersistentVolume',
    [
      BINDING,
      [under('spec claimRef', 'uid', 'resourceVersion')],
      [['spec claimRef'], (volume) => (isBoundByController(volume) ? 'dropped' : 'copied')],
    ],
  ],
  [
    '/ServiceAccount',
    [
      [
        ['secrets *'],
        (account, path) =>
          new RegExp(`^${account.metadata.name}-token-[a-z0-9]{5}$`).test(
            String(valueUnder(account, [...path, 'name'])),
          )
            ? 'dropped'
            : 'copied',
      ],
    ],
  ],
  [
    '/Pod',
    [
      [['spec nodeName'], unlessChosen],
      [['spec ephemeralContainers']],
      [
        MOUNTS.map((list) => `${list} *`),
        (pod, path) => (isToken(pod, path) && hasInjectedToken(pod) ? 'dropped' : 'copied'),
      ],
      [MOUNTS, (pod) => (hasInjectedToken(pod) ? 'copied' : 'either')],
      [['spec tolerations'], either],
      [
        [
          'metadata annotations kubernetes.io/limit-ranger',
          'spec containers * resources',
          'spec initContainers * resources',
        ],
        ({ metadata }) => (metadata.annotations?.['kubernetes.io/limit-ranger'] ? 'either' : 'copied'),
      ],
      [
        [
          ...under(
            'spec',
            'serviceAccountName',
            'serviceAccount',
            'imagePullSecrets',
            'nodeSelector',
            'overhead',
          ),
          ...under('spec', 'priority', 'priorityClassName', 'preemptionPolicy'),
          ...under('metadata labels', 'topology.kubernetes.io/zone', 'topology.kubernetes.io/region'),
        ],
        eitherUnlessChosen,
      ],
    ],
  ],
  ['/ConfigMap', [[under('data', 'service-ca.crt', 'ca-bundle.crt'), fateOfBundleKey]]],
  ['rbac.authorization.k8s.io/ClusterRole', [[['rules'], fateOfRules]]],
  ['admissionregistration.k8s.io/MutatingWebhookConfiguration', WEBHOOK_BUNDLES],
  ['admissionregistration.k8s.io/ValidatingWebhookConfiguration', WEBHOOK_BUNDLES],
  ['apiregistration.k8s.io/APIService', [[['spec caBundle'], fateOfBundle]]],
  [
    'apiextensions.k8s.io/CustomResourceDefinition',
    [[['spec conversion webhook clientConfig caBundle'], fateOfBundle]],
  ],
])

/** Later items come first, so that removing one moves no other. */
function pathsMatching(value: unknown, [step, ...rest]: Path): Path[] {
  if (value === undefined) return []
  if (step === undefined) return [[]]
  const keys = step === '*' && Array.isArray(value) ? [...value.keys()].reverse().map(String) : [step]
  return keys.flatMap((key) => pathsMatching(valueUnder(value, [key]), rest).map((path) => [key, ...path]))
}

/** Where a revision's resource is not what the rules make of the hub's object. */
export function unfaithfulPath(source: KubeObject, resource: KubeObject): Path | undefined {
  let expected: unknown = source
  for (const [patterns, fateOf] of [OF_EVERY_KIND, ...(RULES.get(groupKind(source)) ?? [])]) {
    for (const path of patterns.flatMap((pattern) => pathsMatching(source, pattern.split(' ')))) {
      const fate = fateOf?.(source, path) ?? 'dropped'
      const stored = valueUnder(resource, path)
      if (fate === 'dropped') expected = withValue(expected, path, undefined)
      if (fate === 'either' && contains(valueUnder(source, path), stored))
        expected = withValue(expected, path, stored)
    }
  }
  return differingPaths(expected, resource)[0]
}

/** Whether cleaning may have taken this out, so that an override which removes it makes no mistake. */
export const mayBeCleaned = (resource: KubeObject, path: Path): boolean =>
  (RULES.get(groupKind(resource)) ?? []).some(([patterns]) =>
    patterns.includes(path.map((step) => (/^\d+$/.test(step) ? '*' : step)).join(' ')),
  )

/** The fields of a copy that its member's own controllers fill, where the wanted object has none. */
export const filledPathsOf = (copy: KubeObject, wanted: KubeObject): Path[] =>
  (RULES.get(groupKind(copy)) ?? [])
    .filter((rule) => FILLED_BY_CONTROLLERS.has(rule[1]))
    .flatMap(([patterns, fateOf]) =>
      patterns
        .flatMap((pattern) => pathsMatching(copy, pattern.split(' ')))
        .filter((path) => fateOf?.(wanted, path) !== 'copied'),
    )
    .filter((path) => valueUnder(wanted, path) === undefined)
