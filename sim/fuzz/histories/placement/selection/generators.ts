import fc, { type Arbitrary } from 'fast-check'
import { valueAt } from '../../../../../core/objects/json/fields.js'
import { stringifyJson } from '../../../../../core/objects/json/json-text.js'
import { type KubeObject, NAMESPACE } from '../../../../../core/objects/object.js'
import type { Feature, HistoryGenerator } from '../../generator.js'
import { pick, rarely, value } from '../choices.js'
import { customResource, definition } from '../custom-specimens.js'
import {
  clusterPlacement,
  CONFIG_MAP,
  DEFINITION,
  DEPLOYMENT,
  filled,
  named,
  placement,
  SECRET,
  withMetadata,
  workload,
  SERVICE,
} from '../objects.js'
import { configMap, secret, type Specimen } from '../specimens.js'
import { mergesOf } from './merges.js'
import { generatorOf } from './story.js'

const [p, q, all, too] = [
  placement('p', 'shop'),
  placement('q', 'shop'),
  clusterPlacement('all'),
  clusterPlacement('too'),
]
const [a, b, s] = [configMap('a', 'shop'), configMap('b', 'shop'), secret('s', 'shop')]

const inShop = (object: KubeObject): KubeObject => withMetadata(object, { namespace: 'shop' })
const selecting = ({ apiVersion, kind, metadata }: KubeObject, options = {}): object => ({
  apiVersion,
  kind,
  ...metadata,
  ...options,
})
const route = (refs: readonly KubeObject[], ...choices: object[][]): Arbitrary<[KubeObject, object[]]> =>
  fc.tuple(pick(...refs), pick(...choices))

function needing(name: string): Specimen {
  const ref = named(DEPLOYMENT, name, 'shop')
  const sources = [
    { configMapRef: { name: 'a' } },
    { configMapRef: { name: 'b', optional: true } },
    { secretRef: { name: 's' } },
  ]
  const versions = fc
    .oneof(fc.constant(sources), fc.subarray(sources))
    .map((envFrom) => workload(ref, 1, { envFrom }))
  return {
    ref,
    versions,
    edits: fc.constant({ spec: { minReadySeconds: 5 } }),
    field: ['/spec/minReadySeconds', 7],
  }
}

const [web, api] = [needing('web'), needing('api')]
const withDependencies = ({ ref }: Specimen): object[] => [selecting(ref, { withDependencies: true })]

const dependencies = generatorOf({
  name: 'dependencies',
  onHub: [a, b, s, web, api],
  copied: [a, s, web],
  routes: fc.oneof(
    { arbitrary: route([p], withDependencies(web)), weight: 3 },
    { arbitrary: route([q, all], withDependencies(api)), weight: 3 },
    route(
      [p, q, all],
      [selecting(a.ref)],
      [selecting(api.ref)],
      [...withDependencies(web), selecting(a.ref)],
    ),
  ),
  placements: [p, q, all],
  merges: mergesOf('ConfigMap', 'Deployment'),
})

const widgets = definition('Widget', 'v1')
const plainWidget = customResource('Widget', 'w')
const widget: Specimen = {
  ...plainWidget,
  ref: inShop(plainWidget.ref),
  versions: plainWidget.versions.map(inShop),
}
const withContents = [{ ...NAMESPACE, name: 'shop', withContents: true }]
const MACHINE_MADE = [
  named({ apiVersion: 'coordination.k8s.io/v1', kind: 'Lease' }, 'lock', 'shop'),
  withMetadata(filled(named(SECRET, 'tls', 'shop'), 'k', '1'), {
    annotations: { 'cert-manager.io/certificate-name': 'tls' },
  }),
  named(CONFIG_MAP, 'kube-root-ca.crt', 'shop'),
  named({ apiVersion: 'v1', kind: 'Endpoints' }, 'web', 'shop'),
  {
    ...named(SERVICE, 'web', 'shop'),
    spec: { selector: { app: 'web' }, ports: [{ port: 80 }] },
  },
]

const contents = generatorOf({
  name: 'contents',
  before: [{ cluster: 'eu', apply: widgets }, { cluster: 'us', apply: widgets }, { apply: MACHINE_MADE }],
  onHub: [a, s],
  copied: [a, s],
  routes: fc.oneof(
    { arbitrary: route([all, too], withContents), weight: 3 },
    route([p, all], [selecting(a.ref)]),
  ),
  placements: [p, all, too],
  merges: mergesOf('ConfigMap', 'Secret', 'Widget'),
  actions: {
    define: widget.versions.map((object) => [{ apply: widgets }, { apply: object }]),
    undefine: fc.record({ delete: pick(named(DEFINITION, widgets.metadata.name), named(NAMESPACE, 'shop')) }),
  },
})

const role = named({ apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole' }, 'reader')

/** Its value holds these objects. A text that is no manifest is rare, since it stops everything else. */
function wrapper(ref: KubeObject, manifests: Arbitrary<readonly KubeObject[]>): Specimen {
  const texts = manifests.map((objects) => objects.map((object) => stringifyJson(object)).join('\n---\n'))
  const field = ref.kind === 'Secret' ? 'stringData' : 'data'
  const versions = fc
    .tuple(texts, rarely(fc.constant('\n---\n*'), fc.constant('')))
    .map(([text, slip]) => ({ ...ref, [field]: { manifests: text + slip } }))
  return {
    ref,
    versions,
    edits: pick({ [field]: { note: 'no manifest' } }, { data: { note: null } }),
    field: ['/data/k', ''],
  }
}

const open = wrapper(
  named(CONFIG_MAP, 'open', 'shop'),
  fc
    .tuple(
      value,
      rarely<KubeObject[]>(
        fc.constant([role]),
        pick<KubeObject[]>(
          [],
          [],
          [filled(b.ref, 'k', '1')],
          [workload(web.ref, 1, { envFrom: [{ secretRef: { name: 's' } }] })],
        ),
      ),
    )
    .map(([text, others]) => [filled(named(CONFIG_MAP, 'a'), 'k', text), ...others]),
)
const sealed = wrapper(
  named(SECRET, 'sealed', 'shop'),
  fc
    .tuple(value, pick('b', 'b', 'c'))
    .map(([text, name]) => [filled(named(CONFIG_MAP, name), 'k', `wrapped-0${text}`)]),
)
const unwrapping = ({ ref }: Specimen, options = {}): object => selecting(ref, { unwrap: true, ...options })

const wrappers = generatorOf({
  name: 'wrappers',
  onHub: [open, sealed, a, s],
  copied: [a, b],
  routes: fc.oneof(
    {
      arbitrary: route(
        [p, q, all],
        [unwrapping(open)],
        [unwrapping(sealed)],
        [unwrapping(open, { withDependencies: true }), unwrapping(sealed)],
      ),
      weight: 4,
    },
    route([p, q], [selecting(a.ref)], [unwrapping(sealed), SECRET]),
    route([all], [...withContents, unwrapping(open)]),
  ),
  placements: [p, q, all],
  merges: mergesOf('ConfigMap'),
})

const copyWith =
  (annotation: string, pattern: RegExp): Feature =>
  (object, actor) =>
    actor === 'controllers' &&
    pattern.test(String(valueAt(object, 'metadata', 'annotations', annotation) ?? ''))

const features: Readonly<Record<string, Feature>> = {
  'a dependency': copyWith('fleetwright.dev/dependency', /true/),
  'a manifest out of a Secret': copyWith('fleetwright.dev/unwrapped-from', /^Secret/),
  "a member's name in a merge": copyWith('where', /^eu in /),
}

/** Histories for `withDependencies`, `withContents`, `unwrap` and `merge`. */
export const selectionGenerators: readonly HistoryGenerator[] = [dependencies, contents, wrappers].map(
  (generator) => ({ ...generator, features }),
)
