// A pod template has every sort of field: keyed and atomic lists, atomic maps, quantities and values that a server drops.

import fc, { type Arbitrary } from 'fast-check'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { type Cast, drift, onMembers } from '../actions.js'
import { often, pick, sometimes } from '../choices.js'
import { DEPLOYMENT, named, placement, podTemplate, workload } from '../objects.js'
import { leadingWith, opening } from '../openings.js'
import { specimen, type Specimen } from '../specimens.js'
import { ignoredOf, onPlacements, overridesOf } from '../specs.js'

const WEB = named(DEPLOYMENT, 'web')
const POD = '/spec/template/spec'
const MAIN = `${POD}/containers/0`

const variable = (name: string, value: string): object => ({ name, value })
const fromField = (name: string): object => ({
  name,
  valueFrom: { fieldRef: { fieldPath: 'metadata.name' } },
})
const tolerating = (key: string, value: string): object => ({
  key,
  operator: 'Equal',
  value,
  effect: 'NoSchedule',
})
const probing = (port: string, periodSeconds = 5): object => ({ httpGet: { port }, periodSeconds })
const mount = (name: string): object => ({ name, mountPath: `/${name}` })
const volume = (name: string): object => ({ name, emptyDir: {} })

const CONTAINER = {
  name: 'web',
  image: 'web:1',
  args: ['serve', '--zone=hub', '--quiet'],
  env: [variable('MODE', 'a'), variable('ZONE', 'hub')],
  ports: [{ name: 'http', containerPort: 80 }],
  resources: { requests: { cpu: '100m', memory: '1Mi' } },
  readinessProbe: probing('http'),
  volumeMounts: [mount('cache')],
}

const SPEC = {
  volumes: [volume('cache')],
  nodeSelector: { disk: 'ssd', zone: 'hub' },
  tolerations: [tolerating('pool', 'hub'), tolerating('tier', 'web')],
}

const having = (container: object, spec?: object, ...others: object[]): { spec: object } => ({
  spec: { template: { spec: { ...SPEC, containers: [{ ...CONTAINER, ...container }, ...others], ...spec } } },
})

const version = (container: object, spec?: object): object => ({
  spec: {
    ...(workload(WEB, 2).spec as object),
    template: podTemplate({ ...CONTAINER, ...container }, { ...SPEC, ...spec }),
  },
})

const VERSIONS = [
  version({}),
  version({}),
  version({ image: 'web:2', readinessProbe: undefined, resources: undefined }),
  version(
    { volumeMounts: undefined, env: [fromField('MODE'), variable('ZONE', 'hub')] },
    { volumes: undefined },
  ),
]

const EDITS = [
  having({ image: 'web:local' }),
  having({ args: ['serve', '--zone=local', '--quiet'] }),
  having({ args: ['serve'] }),
  having({ env: [variable('ZONE', 'local'), variable('MODE', 'a'), variable('THEIRS', '1')] }),
  having({ env: [fromField('MODE')] }),
  having({ env: undefined, resources: undefined }),
  having({ ports: [{ name: 'http', containerPort: 83 }] }),
  having({ resources: { requests: { cpu: '200m' }, limits: { cpu: '1' } } }),
  having({ readinessProbe: probing('http', 30) }),
  having({ readinessProbe: { tcpSocket: { port: 80 }, periodSeconds: 5 } }),
  having({}, {}, { name: 'sidecar', image: 'proxy:1', volumeMounts: [mount('cache')] }),
  having({}, { nodeSelector: { zone: 'local' } }),
  having({}, { tolerations: [tolerating('tier', 'web'), tolerating('pool', 'local')] }),
  having(
    {},
    { tolerations: [tolerating('gpu', 'yes'), tolerating('pool', 'local'), tolerating('tier', 'web')] },
  ),
  having({}, { tolerations: null, nodeSelector: null }),
]

/** A server stores these, and refuses them in an apply. */
const REPEATS = [
  having({ env: [variable('PATH', '/a'), variable('PATH', '$(PATH):/b'), variable('COPY', '$(PATH)')] }),
  having({
    env: [fromField('ID'), variable('TAG', 'x-$(ID)'), variable('ID', 'fixed'), variable('LAST', '$(ID)')],
  }),
  having({
    env: [variable('A', '$(B)'), variable('B', 'b'), variable('C', '$(A) $$(A)'), variable('A', 'a')],
  }),
  having({ env: [fromField('UNUSED'), variable('UNUSED', 'u'), variable('OTHER', 'o')] }),
  having({
    ports: [
      { name: 'http', containerPort: 80, hostPort: 8080 },
      { name: 'web', containerPort: 80 },
      { name: 'dns', containerPort: 53 },
    ],
    livenessProbe: probing('dns'),
  }),
  having({}, { hostAliases: ['a', 'b'].map((name) => ({ ip: '10.1.1.1', hostnames: [name] })) }),
  having({}, { imagePullSecrets: ['corp', 'other', 'corp'].map((name) => ({ name })) }),
]

const adding = (path: string, value: unknown): object => ({ op: 'add', path, value })

const app: Specimen = {
  ...specimen(WEB, VERSIONS, EDITS, [`${MAIN}/image`, 'web:own']),
  // The hub's server never saw these, so they reach members as they were written.
  operations: [
    adding(`${MAIN}/resources`, { requests: { cpu: 0.5, memory: '1024Ki' } }),
    adding(`${MAIN}/stdin`, false),
    adding(`${MAIN}/securityContext`, {}),
    adding(`${MAIN}/args`, []),
    adding(`${MAIN}/env`, []),
    adding(`${POD}/tolerations`, []),
    adding(`${POD}/nodeSelector`, {}),
  ],
  pointers: [
    ...['args/1', 'env/1/value', 'env', 'resources', 'readinessProbe/periodSeconds'].map(
      (path) => `${MAIN}/${path}`,
    ),
    ...['tolerations/0/value', 'tolerations/0/value', 'tolerations', 'nodeSelector/zone'].map(
      (path) => `${POD}/${path}`,
    ),
  ],
}

function editing(name: string, subject: Specimen, onHub: Arbitrary<Step>): HistoryGenerator {
  const cast: Cast = {
    specimens: [subject],
    placements: fc
      .record({
        resourceSelectors: fc.constant([DEPLOYMENT]),
        whenExists: sometimes(fc.constant('Adopt')),
        overrides: sometimes(overridesOf([subject])),
        ignoreFields: often(ignoredOf([subject])),
      })
      .map((spec) => ({ ...placement('p'), spec })),
  }
  const { restore, replaceWithForeign } = onMembers(cast)
  const { ignore, override, policy } = onPlacements(cast)
  return {
    name,
    maxActions: 8,
    setting: leadingWith(opening(cast), drift(cast), drift(cast), often(onHub)),
    actions: {
      ...({ restore, replaceWithForeign, ignore, override, policy } as HistoryGenerator['actions']),
      drift: drift(cast),
      driftTwice: fc.tuple(drift(cast), drift(cast)),
      onHub,
    },
  }
}

export const podFields: HistoryGenerator = editing('pod fields', app, fc.record({ apply: app.versions }))

export const repeats: HistoryGenerator = editing(
  'repeats',
  { ...app, pointers: app.pointers?.filter((pointer) => !pointer.includes('/env')) },
  pick(...REPEATS).map((fields) => ({ patch: { ...WEB, ...fields } })),
)
