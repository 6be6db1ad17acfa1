import fc, { type Arbitrary } from 'fast-check'
import { stringifyJson } from '../../../../../core/objects/json/json-text.js'
import { type KubeObject, NAMESPACE } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { often, pick, rarely } from '../choices.js'
import { definition } from '../custom-specimens.js'
import {
  bare,
  clusterPlacement,
  CONFIG_MAP,
  DEPLOYMENT,
  filled,
  named,
  placement,
  podTemplate,
  SECRET,
  together,
  withMetadata,
} from '../objects.js'
import { inRounds, MEMBER, several, tourOf } from './tour.js'

const inShop = (
  apiVersion: string,
  kind: string,
  name: string,
  fields: object = {},
  metadata: object = {},
): KubeObject => withMetadata({ ...named({ apiVersion, kind }, name, 'shop'), ...fields }, metadata)

const SYSTEM = 'fleetwright-system'
const SELECTOR = { matchLabels: { app: 'web' } }
const CLAIM = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } }
const claimed = (name: string): KubeObject => inShop('v1', 'PersistentVolumeClaim', name, { spec: CLAIM })
const slice = (name: string, manager: string): KubeObject =>
  inShop(
    'discovery.k8s.io/v1',
    'EndpointSlice',
    name,
    { addressType: 'IPv4', endpoints: [] },
    { labels: { 'endpointslice.kubernetes.io/managed-by': manager } },
  )

/** What pods may name. Some of it is missing, on its way out, or never copied. */
const podSpec: Arbitrary<object> = fc
  .tuple(
    several(
      3,
      fc.record({
        name: pick('a', 'a', 'b', 'absent', 'going', 'kube-root-ca.crt', 'Not_A_Name'),
        optional: often(fc.constant(true)),
      }),
    ),
    pick(
      {},
      {},
      { serviceAccountName: 'app' },
      { serviceAccountName: 'default' },
      { serviceAccount: 'app' },
      { imagePullSecrets: [{ name: 's' }] },
      { imagePullSecrets: [{ name: 'token' }] },
    ),
    pick({ persistentVolumeClaim: { claimName: 'own' } }, { secret: { secretName: 's' } }),
  )
  .map(([[first, second, third], fields, volume]) =>
    podTemplate(
      {
        envFrom: [{ configMapRef: first }],
        env: [{ name: 'K', valueFrom: { configMapKeyRef: { ...second, key: 'k' } } }],
      },
      {
        ...fields,
        volumes: [
          { name: 'data', ...volume },
          { name: 'all', projected: { sources: [{ configMap: third }] } },
        ],
      },
    ),
  )

const manifest = (name: string, metadata: object = {}, text = '1'): object =>
  withMetadata(filled(named(CONFIG_MAP, name), 'k', text), metadata)

const gadget = named({ apiVersion: 'example.com/v1', kind: 'Gadget' }, 'g')
/** No cluster knows their kind, so its CRD or the manifest itself must tell where they belong. */
const GADGETS = [[definition('Gadget', 'v1'), gadget], [withMetadata(gadget, { namespace: 'shop' })]]

const manifests: Arbitrary<string> = fc
  .array(
    fc.oneof(
      {
        arbitrary: pick(
          manifest('x'),
          manifest('y', { namespace: '' }),
          manifest('z', { namespace: 'shop', labels: null }),
          manifest('a'),
          manifest('kube-root-ca.crt'),
        ),
        weight: 8,
      },
      {
        arbitrary: podSpec.map((template) => ({
          ...named(DEPLOYMENT, 'wrapped'),
          spec: { selector: SELECTOR, template },
        })),
        weight: 3,
      },
      pick<object>(
        manifest('x', {}, '2'),
        manifest('y', { namespace: 'default' }),
        manifest('x', { labels: { count: 1 } }),
        named(NAMESPACE, 'wrapped'),
        definition('Gadget', 'v1'),
      ),
    ),
    { minLength: 1, maxLength: 2 },
  )
  .chain((objects) => rarely<readonly object[]>(pick(...GADGETS), fc.constant(objects)))
  .map((objects) => objects.map((object) => stringifyJson(object)).join('\n---\n'))

const wrapper: Arbitrary<KubeObject> = fc.oneof(
  {
    arbitrary: manifests.map((text) => inShop('v1', 'ConfigMap', 'open', { data: { all: text } })),
    weight: 4,
  },
  {
    arbitrary: manifests.map((text) => inShop('v1', 'Secret', 'sealed', { data: { all: btoa(text) } })),
    weight: 4,
  },
  {
    arbitrary: manifests.map((text) =>
      inShop('v1', 'ConfigMap', 'open', { binaryData: { bytes: btoa(text) } }),
    ),
    weight: 2,
  },
  pick(
    inShop('v1', 'ConfigMap', 'open', { binaryData: { bytes: '/w==' } }),
    inShop('v1', 'Secret', 'sealed', { stringData: { all: 'password-01: [*password-01' } }),
    // An error about its labels would quote the value of another Secret.
    inShop('v1', 'Secret', 'sealed', {
      data: { all: btoa(stringifyJson(manifest('x', { labels: 'password-01' }))) },
    }),
  ),
)

const podOwner: Arbitrary<KubeObject> = podSpec.chain((template) =>
  pick(
    inShop('apps/v1', 'Deployment', 'web', { spec: { selector: SELECTOR, template } }),
    inShop('apps/v1', 'StatefulSet', 'db', {
      spec: {
        selector: SELECTOR,
        template,
        volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: CLAIM }],
      },
    }),
    inShop('example.com/v1', 'Widget', 'w', { spec: { size: 1, workers: [{ template }] } }),
  ),
)

const BY_KUBERNETES = [claimed('data-old-0'), inShop('v1', 'Endpoints', 'old')]

/** Users' objects, beside those that look like them and that controllers made. */
const NEIGHBOURS: readonly KubeObject[] = [
  ...['data-db-0', 'data-db-x'].map(claimed),
  ...['web', 'outside'].map((name) => inShop('v1', 'Endpoints', name)),
  inShop('v1', 'Service', 'web', { spec: { selector: { app: 'web' }, ports: [{ port: 80 }] } }),
  inShop('v1', 'Service', 'outside', { spec: { ports: [{ port: 80 }] } }),
  slice('made', 'endpointslice-controller.k8s.io'),
  slice('own', 'example.com'),
  inShop('v1', 'ConfigMap', 'istio-ca-root-cert'),
  inShop(
    'v1',
    'ConfigMap',
    'lock',
    {},
    { annotations: { 'control-plane.alpha.kubernetes.io/leader': '{}' } },
  ),
  inShop(
    'v1',
    'Endpoints',
    'marked',
    {},
    { labels: { 'endpoints.kubernetes.io/managed-by': 'endpoint-controller' } },
  ),
]

const going = inShop('v1', 'ConfigMap', 'going', {}, { finalizers: ['example.com/operator'] })

const STOCK: readonly Step[] = [
  ...['hub', MEMBER].map((cluster) => ({ cluster, apply: definition('Widget', 'v1') })),
  {
    apply: [
      ...['shop', SYSTEM].map((name) => withMetadata(named(NAMESPACE, name), { labels: { tier: 'placed' } })),
      ...['shop', 'default', SYSTEM].map((namespace) => filled(named(CONFIG_MAP, 'a', namespace), 'k', '1')),
      filled(named(CONFIG_MAP, 'b', 'shop'), 'k', '1'),
      filled(named(SECRET, 's', 'shop'), 'k', '1'),
      inShop('v1', 'ServiceAccount', 'app'),
      inShop('v1', 'Secret', 'token', { type: 'bootstrap.kubernetes.io/token' }),
      claimed('own'),
      going,
    ],
  },
  { delete: bare(going) },
  { manager: 'kube-controller-manager', apply: BY_KUBERNETES },
  ...BY_KUBERNETES.map((object) => ({ patch: withMetadata(bare(object), { labels: { seen: 'yes' } }) })),
]

const here = (apiVersion: string, kind: string, options: object): object => ({
  apiVersion,
  kind,
  namespace: 'shop',
  ...options,
})
const NEEDING = { withDependencies: true }

const WITHIN_SHOP: readonly object[][] = [
  [
    here('apps/v1', 'Deployment', NEEDING),
    here('apps/v1', 'StatefulSet', NEEDING),
    here('example.com/v1', 'Widget', NEEDING),
  ],
  [
    here('apps/v1', 'Deployment', {}),
    here('apps/v1', 'StatefulSet', NEEDING),
    here('v1', 'ConfigMap', { name: 'a' }),
  ],
  [here('v1', 'ConfigMap', { name: 'open', unwrap: true, ...NEEDING })],
  [here('v1', 'Secret', { name: 'sealed', unwrap: true, ...NEEDING })],
  [here('v1', 'ConfigMap', { name: 'open', unwrap: true }), here('v1', 'ConfigMap', {})],
  [here('v1', 'ConfigMap', { name: 'open', unwrap: true }), here('v1', 'ConfigMap', { name: 'open' })],
]

const CONTENTS = { ...NAMESPACE, name: 'shop', withContents: true }

const CLUSTER_WIDE: readonly object[][] = [
  [CONTENTS],
  [{ ...CONTENTS, ...NEEDING }],
  [CONTENTS, here('v1', 'ConfigMap', { name: 'open', unwrap: true })],
  [{ ...CONFIG_MAP, name: 'a' }],
  [{ ...CONFIG_MAP, namespace: SYSTEM }],
  [{ ...NAMESPACE, labelSelector: { matchLabels: { tier: 'placed' } } }],
  [{ ...NAMESPACE, name: SYSTEM }],
  [{ ...NAMESPACE, name: 'shop', namespace: 'shop' }],
]

const edit: Arbitrary<Step> = fc.record({ apply: fc.tuple(podOwner, wrapper) })

function tourBy(ref: KubeObject, choices: readonly object[][]): Arbitrary<Step[]> {
  const reselect = pick(...choices).map((resourceSelectors): Step => ({
    apply: { ...ref, spec: { resourceSelectors } },
  }))
  return fc
    .tuple(
      fc.subarray([...NEIGHBOURS], { minLength: 6 }),
      several(3, podOwner),
      several(9, fc.tuple(edit, reselect)),
    )
    .map(([neighbours, owners, rounds]) => [
      ...together(...STOCK),
      ...inRounds([[{ apply: [...neighbours, ...owners] }], ...rounds]),
    ])
}

/** A namespace with some of everything, and one way of selecting from it after another. */
export const selections: HistoryGenerator = tourOf(
  'selections',
  fc.oneof(
    tourBy(placement('p', 'shop'), WITHIN_SHOP),
    tourBy(clusterPlacement('all'), [...WITHIN_SHOP.slice(0, 4), ...CLUSTER_WIDE]),
  ),
  edit,
)
