import fc, { type Arbitrary } from 'fast-check'
import { pick } from '../choices.js'
import { DEPLOYMENT, named, podTemplate } from '../objects.js'
import type { Facet } from './facets.js'
import { several } from './tour.js'

const POD = '/spec/template/spec'
const MAIN = `${POD}/containers/0`

/** Fields of the first container, beside those of the pod, of the Deployment, and further containers. */
interface Variant {
  readonly pod?: object
  readonly deployment?: object
  readonly beside?: readonly object[]
  readonly [field: string]: unknown
}

const specOf = ({ pod, deployment, beside = [], ...container }: Variant): object => ({
  ...deployment,
  template: podTemplate(
    {},
    { containers: [{ name: 'web', image: 'web:1', ...container }, ...beside], ...pod },
  ),
})

function facet(
  name: string,
  versions: readonly Variant[],
  theirs: readonly Variant[],
  pointers: readonly string[] = [],
  operations: readonly (readonly [string, unknown])[] = [],
): Facet {
  const ref = named(DEPLOYMENT, name)
  const whole = (path: string): string => (path.startsWith('/') ? path : `${MAIN}/${path}`)
  return {
    ref,
    versions: fc.tuple(pick(...versions), pick(0, 5)).map(([variant, minReadySeconds]) => ({
      ...ref,
      spec: { selector: { matchLabels: { app: 'web' } }, minReadySeconds, ...specOf(variant) },
    })),
    edits: pick(...versions, ...theirs, ...theirs).map((variant) => ({ spec: specOf(variant) })),
    pointers: pointers.map(whole),
    operations: operations.map(([path, value]) => ({ op: 'add', path: whole(path), value })),
  }
}

/** `a=1 b=2` as a list of items. */
const listOf =
  (item: (key: string, value: string) => object) =>
  (text: string): object[] =>
    text.split(' ').map((pair) => item(...(pair.split('=') as [string, string])))

const fromField = (name: string): object => ({
  name,
  valueFrom: { fieldRef: { fieldPath: 'metadata.name' } },
})
const pairs = listOf((name, value) => (value === '?' ? fromField(name) : { name, value }))
const tolerations = listOf((key, value) => ({ key, operator: 'Equal', value }))
const ports = listOf((name, port) => ({ name, containerPort: Number(port) }))

/** Only an override can leave a protocol unsaid, since the hub fills it in. */
const sharingNumber = (name: string): object[] => [
  { name: 'signal', containerPort: 53, protocol: 'SCTP' },
  { name, containerPort: 53 },
]

const withArgs = (text: string): Variant => ({ args: text.split(' ') })
const withEnv = (text: string): Variant => ({ env: pairs(text) })
const withPorts = (text: string): Variant => ({ ports: ports(text) })
const tolerating = (text: string): Variant => ({ pod: { tolerations: tolerations(text) } })
const withHeaders = (text: string): Variant => ({
  livenessProbe: { httpGet: { port: 80, httpHeaders: pairs(text) } },
})

/** The path is the item's key, and a note must quote it. */
const mount = (name: string): object => ({ name, mountPath: `/${name},v1` })
const sidecar = (...mounts: string[]): object => ({
  name: 'sidecar',
  image: 'proxy:1',
  env: pairs('PROXY=on'),
  volumeMounts: mounts.map(mount),
})
const mounting = (volumes: Record<string, object>, ...beside: object[]): Variant => ({
  volumeMounts: Object.keys(volumes).slice(0, 1).map(mount),
  pod: { volumes: Object.entries(volumes).map(([name, source]) => ({ name, ...source })) },
  beside,
})
const [EMPTY, FROM_MAP] = [{ emptyDir: {} }, { configMap: { name: 'a' } }]
const mountingAt = (mountPath: string): Variant => ({
  ...mounting({ cache: EMPTY, data: EMPTY }),
  volumeMounts: [{ name: 'cache', mountPath }, mount('data')],
})
const rolling = (maxSurge: number): Variant => ({
  deployment: { strategy: { type: 'RollingUpdate', rollingUpdate: { maxSurge } } },
})

/** Lists without keys, in which only an item's looks tell which of the hub's it is. */
const lists: Facet[] = [
  facet(
    'args',
    ['serve hub quiet', 'serve hub loud', 'run serve hub'].map(withArgs),
    [
      ...[
        'serve own quiet',
        'own hub quiet',
        'serve quiet',
        'serve hub quiet own',
        'own serve hub quiet',
      ].map(withArgs),
      {},
    ],
    ['args/0', 'args/1', 'args/1', 'args/3', 'args'],
    [['args', []]],
  ),
  facet(
    'flags',
    ['-v hub -v two', '-v hub -v three'].map(withArgs),
    ['-v own -v two', '-v hub -v own', '-v own -v mine', '-v own -v two -v mine'].map(withArgs),
    ['args/1', 'args/3'],
  ),
  ...['tolerations', 'more-tolerations'].map((name) =>
    facet(
      name,
      ['pool=hub tier=web', 'pool=hub tier=web', 'tier=web pool=hub', 'pool=hub tier=db gpu=no'].map(
        tolerating,
      ),
      [
        ...[
          'pool=own tier=web',
          'tier=own pool=own',
          'gpu=yes pool=own tier=own',
          'pool=hub tier=web gpu=yes',
        ].map(tolerating),
        ...['tier=own', 'pool=hub tier=own', 'disk=own tier=web', 'pool=other pool=own'].map(tolerating),
        { pod: { tolerations: null } },
      ],
      ['0/value', '0/value', '1/value', '1/value', '0', '1', '2'].map((path) => `${POD}/tolerations/${path}`),
    ),
  ),
  facet(
    'headers',
    ['A=1 B=hub', 'B=hub A=1', 'A=2 B=hub C=3'].map(withHeaders),
    ['A=1 B=own', 'B=own A=own', 'D=own A=1 B=own', 'A=1 D=own', 'A=1 B=hub D=own'].map(withHeaders),
    ['1/value', '0/value', '1', '2'].map((path) => `livenessProbe/httpGet/httpHeaders/${path}`),
  ),
]

/** Lists with keys, and maps. Much of what others put there is invalid beside the hub's. */
const parts: Facet[] = [
  facet(
    'env',
    ['A=1 B=hub', 'A=? B=hub', 'B=hub A=2', 'A=1 B=?'].map(withEnv),
    [...['A=1 B=own', 'B=own D=own A=?', 'A=1 B=hub D=own', 'A=? B=? D=?', 'A=1'].map(withEnv), {}],
    ['env/1/value', 'env/1', 'env/2', 'env'],
    [['env', []]],
  ),
  facet(
    'ports',
    ['http=80', 'http=80 dns=53', 'http=81 dns=53', 'dns=80'].map(withPorts),
    [
      ...['http=83', 'http=83 dns=53', 'http=83 own=9000', 'own=9000 dns=54 http=83', 'http=80 own=9000'].map(
        withPorts,
      ),
      { ...withPorts('http=83'), beside: [sidecar()] },
    ],
    ['ports/0/containerPort', 'ports/1'],
  ),
  facet(
    'protocols',
    [{}, withPorts('dns=53')],
    [{ ports: sharingNumber('own') }],
    [],
    [['ports', sharingNumber('dns')]],
  ),
  facet(
    'probes',
    [{ httpGet: { port: 80 }, periodSeconds: 5 }, { tcpSocket: { port: 80 } }, undefined].map(
      (readinessProbe) => ({ readinessProbe }),
    ),
    [
      { httpGet: { port: 80 }, periodSeconds: 30 },
      { exec: { command: ['true'] }, timeoutSeconds: 9 },
      { tcpSocket: { port: 81 }, periodSeconds: 30 },
    ].map((readinessProbe) => ({ readinessProbe, env: pairs('OWN=1') })),
    ['readinessProbe/periodSeconds', 'readinessProbe/timeoutSeconds', 'readinessProbe', 'image'],
  ),
  facet(
    'resources',
    [{ requests: { cpu: '100m' } }, { requests: { cpu: '2', memory: '1Mi' } }, undefined].map(
      (resources) => ({ resources }),
    ),
    [
      { requests: { cpu: '100m' }, limits: { cpu: '1', memory: '1Gi' } },
      { requests: { cpu: '500m' } },
      { requests: { cpu: '1m', memory: '1Mi' } },
    ].map((resources) => ({ resources })),
    ['resources', 'resources/requests/cpu', 'resources/limits'],
    [0.5, '0.0001', '1000m'].map((cpu) => ['resources', { requests: { cpu, memory: '1024Ki' } }]),
  ),
  facet(
    'volumes',
    [
      mounting({ cache: EMPTY }),
      mounting({ cache: FROM_MAP }),
      mounting({ data: EMPTY }),
      mounting({ data: EMPTY, cache: EMPTY }),
    ],
    [
      mounting({ cache: EMPTY }, sidecar('cache')),
      mounting({ cache: FROM_MAP, own: EMPTY }, sidecar('own', 'cache')),
      mounting({ data: { secret: { secretName: 's' } }, own: EMPTY }, sidecar('data')),
      mounting({ cache: { emptyDir: { sizeLimit: '1Gi' } } }),
    ],
    [`${POD}/volumes/0/emptyDir/sizeLimit`, `${POD}/containers/1`],
    [
      [`${POD}/volumes/0`, { name: 'scratch', emptyDir: { sizeLimit: '1024Mi' } }],
      ['volumeMounts/0/readOnly', false],
    ],
  ),
  facet('mounts', [mountingAt('/cache')], [mountingAt('/own')]),
  facet(
    'strategy',
    [{ deployment: { strategy: { type: 'Recreate' } } }, rolling(1), {}],
    [
      rolling(3),
      { deployment: { strategy: { type: 'Recreate', rollingUpdate: null }, revisionHistoryLimit: 3 } },
    ],
    ['/spec/strategy/rollingUpdate/maxSurge', '/spec/revisionHistoryLimit'],
    [['/spec/strategy', { type: 'Recreate' }]],
  ),
  // To adopt it takes a default and another manager's field at once.
  {
    ...facet('clashes', [withEnv('A=?')], [], [], [['/spec/strategy', { type: 'Recreate' }]]),
    edits: fc.constant({ spec: specOf(withEnv('A=1')) }),
  },
  facet(
    'blanks',
    [{ pod: { nodeSelector: { disk: 'ssd', zone: '' } } }, { securityContext: { runAsUser: 0 } }, {}],
    [
      { pod: { nodeSelector: { zone: null } } },
      { pod: { nodeSelector: { zone: 'own' }, tolerations: tolerations('own=1') } },
      { stdin: true, securityContext: { runAsUser: 7 }, env: pairs('OWN=1') },
      { pod: { nodeSelector: null } },
    ],
    [`${POD}/nodeSelector/zone`, 'securityContext/runAsUser'],
    [
      ['stdin', false],
      ['securityContext', {}],
      ['env', []],
      ['lifecycle', null],
      [`${POD}/nodeSelector`, {}],
      [`${POD}/tolerations`, []],
    ],
  ),
]

export const podFacets: readonly Facet[] = [...lists, ...parts]

const ignoring = (each: Facet): Facet => ({ ...each, ignoresAll: true })

/** Whole items are ignored, and the member has put others around them, or has renamed or reordered them. */
export const ownItemFacets: readonly Facet[] = [
  facet(
    'surrounded',
    [tolerating('pool=hub tier=web')],
    ['gpu=yes pool=hub disk=own', 'gpu=yes zone=own pool=hub disk=own'].map(tolerating),
    [`${POD}/tolerations/1`],
  ),
  facet(
    'reordered',
    [tolerating('pool=hub tier=web')],
    [tolerating('tier=own pool=own')],
    ['0', '1'].map((index) => `${POD}/tolerations/${index}`),
  ),
  facet('renamed', [withPorts('http=80 dns=53')], [withPorts('own=9000 dns=53 web=80')], ['ports/2']),
].map(ignoring)

const NAMES = ['A', 'B', 'C']
const TEXTS = ['x', 'y', '$(A)', '$(B)-$(C)', '$(A)$(B)', '$$(A)', '$(', 'B)', '$', '(A)', '', '?']

const anyEnv = fc
  .array(fc.tuple(pick(...NAMES), pick(...TEXTS)), { minLength: 2, maxLength: 6 })
  .map((entries) => pairs(entries.map((entry) => entry.join('=')).join(' ')))

const repeatedPorts = fc
  .tuple(pick('http=80 web=80', 'http=80 dns=53 web=80', 'http=80 dns=53'), pick('http', 'web', 'dns', 80))
  .map(([text, port]) => ({
    ports: ports(text),
    livenessProbe: { tcpSocket: { port } },
    lifecycle: { preStop: { httpGet: { port } } },
  }))

const repeating = (
  name: string,
  variants: Arbitrary<Variant>,
  theirs: readonly Variant[] = [],
  pointers?: string[],
): Facet => ({
  ...facet(name, [{}], theirs, pointers),
  amendments: variants.map((variant) => ({ spec: specOf(variant) })),
})

/** A server stores lists with a repeated key, and refuses them in an apply. */
export const repeatFacets: readonly Facet[] = [
  repeating(
    'names',
    several(4, anyEnv).map(([env, ...others]) => ({
      env,
      beside: others.map((each, i) => ({ name: `c${i}`, image: 'c:1', env: each })),
    })),
  ),
  repeating('numbers', repeatedPorts),
  repeating(
    'shifted',
    pick('A=1 A=2 B=hub C=3', 'A=1 A=3 B=other C=4').map(withEnv),
    ['A=2 B=own C=own', 'A=2 B=own C=3'].map(withEnv),
    ['env/2/value'],
  ),
  repeating(
    'merged',
    pick('A=1 A=2 B=1', 'A=1 A=3 B=2').map(withEnv),
    [withEnv('A=own B=own')],
    ['env/0/value'],
  ),
  repeating(
    'unshifted',
    pick('B=hub A=1 A=2 C=3', 'B=other A=1 A=3 C=4').map(withEnv),
    ['B=own A=2 C=own', 'B=own A=2 C=3 D=own'].map(withEnv),
    ['env/0/value', 'env/0/value', 'env/4'],
  ),
  repeating(
    'hosts',
    fc
      .tuple(
        fc.array(pick('10.1.1.1', '10.1.1.2'), { maxLength: 3 }),
        fc.array(pick('corp', 'other'), { maxLength: 3 }),
      )
      .map(([ips, names]) => ({
        pod: {
          hostAliases: ips.map((ip, i) => ({ ip, hostnames: ['all', `h${i}`, 'all'] })),
          imagePullSecrets: names.map((name) => ({ name })),
        },
      })),
  ),
]

const withFinalizers = (text: string): object => ({
  spec: { template: { metadata: { finalizers: [...text].map((name) => `example.com/${name}`) } } },
})

/** What is ignored or left unsaid lies in an item's key, past the hub's items, or behind a repeat. */
export const ownPartFacets: readonly Facet[] = [
  facet(
    'rekeyed',
    [withPorts('dns=53')],
    [{ ports: [{ name: 'dns', containerPort: 54, protocol: 'UDP' }] }, withPorts('dns=54')],
    ['ports/0/containerPort'],
  ),
  ...[[], ['ports/0/containerPort']].map((pointers, index) =>
    facet(
      `unsaid-${index}`,
      [withPorts('dns=53')],
      [53, 54].map((containerPort) => ({ ports: [{ name: 'dns', containerPort, protocol: 'UDP' }] })),
      pointers,
      [['ports', ports('dns=53')]],
    ),
  ),
  {
    ...facet('outlasting', [withEnv('A=2 B=1 C=3')], [], ['env/3']),
    amendments: pick('A=1 A=2 B=1', 'A=2 B=1 C=3').map((text) => ({ spec: specOf(withEnv(text)) })),
  },
  {
    ...facet('finalizers', [{}], [], ['/spec/template/metadata/finalizers/2']),
    amendments: pick('aab', 'aac').map(withFinalizers),
  },
].map(ignoring)
