import fc, { type Arbitrary } from 'fast-check'
import { type Kind, type KubeObject, NAMESPACE } from '../../../../core/objects/object.js'
import type { Step } from '../../../scenario/verbs/table.js'
import type { HistoryGenerator, Setting } from '../generator.js'
import {
  type Cast,
  everyday,
  ignoredOf,
  membership,
  overridesOf,
  recreation,
  onHub,
  onMembers,
  onPlacements,
  respecify,
  uninstall,
} from './actions.js'
import { clusterSelector, fleetOf, holder, pick, rarely, sometimes, value } from './choices.js'
import { placementFeatures } from './features.js'
import {
  clusterPlacement,
  CONFIG_MAP,
  DEFINITION,
  DEPLOYMENT,
  filled,
  named,
  placeEverything,
  placement,
  SECRET,
  together,
  WIDE_TEXT,
} from './objects.js'
import { races } from './races.js'
import { capacity, replicas } from './replicas.js'
import * as specimens from './specimens.js'

/** One more than a part of a snapshot holds. */
const MANY = 51

const castOf = (
  all: readonly specimens.Specimen[],
  ...choices: Arbitrary<readonly [KubeObject, readonly object[]]>[]
): Cast => ({
  specimens: all,
  placements: fc
    .tuple(
      fc.oneof(...choices),
      fc.record({
        clusterSelector: sometimes(clusterSelector),
        whenExists: sometimes(fc.constant('Adopt')),
        overrides: sometimes(overridesOf(all)),
        ignoreFields: sometimes(sometimes(ignoredOf(all))),
      }),
    )
    .map(([[ref, resourceSelectors], spec]) => ({ ...ref, spec: { resourceSelectors, ...spec } })),
})

/** Placements must pay no heed to a table that sends their kinds elsewhere. */
const ROUTING = {
  home: { name: 'hub', kinds: ['v1/ConfigMap', 'v1/Secret'] },
  remotes: [{ name: 'eu', labels: { app: 'web' }, kinds: ['v1/ConfigMap'] }],
  routers: [{ kind: 'v1/ConfigMap', label: 'app', clusterLabel: 'app' }],
}

/** The objects and a placement are on the hub. Sometimes a member had one of the objects first. */
function opening(
  { specimens: all, placements }: Cast,
  before: Arbitrary<Step[]> = fc.constant([]),
): Arbitrary<Setting> {
  const objects = fc.tuple(...all.map(({ versions }) => versions))
  const steps = fc
    .tuple(
      before,
      objects,
      fc.option(fc.tuple(holder, fc.nat(all.length - 1), fc.boolean()), { freq: 2 }),
      placements,
      fc.boolean(),
    )
    .map(([first, apply, taken, placed, settles]): Step[] => [
      ...first,
      { apply },
      ...(taken
        ? [{ cluster: taken[0], manager: 'local-team', optional: true, apply: apply[taken[1]] as KubeObject }]
        : []),
      {
        apply: taken?.[2] ? { ...placed, spec: { ...(placed.spec as object), whenExists: 'Adopt' } } : placed,
      },
      ...(settles ? [{ wait: '1s' }] : []),
    ])
  return fc.record({
    clusters: fc.constant(fleetOf()),
    routing: rarely<Setting['routing']>(fc.constant(ROUTING), fc.constant(undefined)),
    steps,
  })
}

const byKind = (...all: readonly specimens.Specimen[]): Kind[] =>
  all.map(({ ref: { apiVersion, kind } }) => ({ apiVersion, kind }))

const selectingData = rarely<object[]>(
  pick<object[]>(
    [{ apiVersion: 'example.com/v1', kind: 'Unknown' }],
    [{ ...CONFIG_MAP, labelSelector: { matchLabels: { [WIDE_TEXT]: 'x' } } }],
    [CONFIG_MAP, { ...SECRET, namespace: 'kube-system' }],
  ),
  pick<object[]>(
    [CONFIG_MAP],
    [CONFIG_MAP, SECRET],
    [CONFIG_MAP, SECRET],
    [
      { ...CONFIG_MAP, name: 'a' },
      { ...SECRET, name: 's' },
    ],
    [{ ...CONFIG_MAP, labelSelector: { matchLabels: { app: 'web' } } }, SECRET],
    [
      {
        ...CONFIG_MAP,
        labelSelector: { matchExpressions: [{ key: 'app', operator: 'NotIn', values: ['db'] }] },
      },
    ],
  ),
)

const data = castOf(
  [specimens.configMap('a'), specimens.configMap('b'), specimens.secret('s')],
  fc.tuple(pick(...Array<KubeObject>(5).fill(placement('p')), clusterPlacement('all')), selectingData),
)

const many: Arbitrary<Step> = value.map((text) => ({
  apply: Array.from({ length: MANY }, (_, i) => filled(named(CONFIG_MAP, `m${i}`), 'k', text)),
}))

const copies: HistoryGenerator = {
  name: 'copies',
  maxActions: 16,
  setting: opening(data),
  actions: {
    ...everyday(data),
    editMany: rarely(many, fc.record({ apply: specimens.configMap('c').versions })),
  },
}

const pinned: Cast = {
  specimens: [specimens.configMap('a'), specimens.secret('s')],
  placements: fc.constant(placeEverything),
}

const pinAndPrune = respecify(
  pinned,
  fc.record({ revision: pick(0, 0, 0, 1, null), revisionHistoryLimit: pick(0, 1) }),
)

const revisions: HistoryGenerator = {
  name: 'revisions',
  maxActions: 12,
  setting: fc
    .tuple(opening(pinned), pinAndPrune)
    .map(([setting, pin]) => ({ ...setting, steps: [...(setting.steps ?? []), { wait: '1s' }, pin] })),
  actions: {
    ...onHub(pinned),
    ...onPlacements(pinned),
    editTwice: fc
      .tuple(...[1, 2].map(() => specimens.configMap('a').versions))
      .map((objects) => objects.flatMap((apply) => [{ apply }, { wait: '1s' }])),
    pinAndPrune,
    fight: onMembers(pinned)['fight'] as Arbitrary<Step[]>,
  },
}

const inShop = [specimens.configMap('a', 'shop'), specimens.secret('s', 'shop')]
const shopKinds = [CONFIG_MAP, SECRET].map((kind) => ({ ...kind, namespace: 'shop' }))

const RIVALS = [
  placement('p', 'shop'),
  placement('q', 'shop'),
  clusterPlacement('all'),
  clusterPlacement('too'),
]

const contended = castOf(
  [specimens.shop, ...inShop],
  fc.tuple(pick(...RIVALS.slice(0, 2)), pick<object[]>([CONFIG_MAP], [CONFIG_MAP, SECRET])),
  fc.tuple(
    pick(...RIVALS.slice(2)),
    pick<object[]>([{ ...NAMESPACE, name: 'shop' }, ...shopKinds], [{ ...NAMESPACE, name: 'shop' }]),
  ),
)

const rename = contended.placements.map((next): Step[] => [
  { apply: next },
  { delete: RIVALS.filter(({ metadata }) => metadata.name !== next.metadata.name) },
])

const rivals: HistoryGenerator = {
  name: 'rivals',
  maxActions: 12,
  setting: fc
    .tuple(opening(contended), contended.placements, contended.placements)
    .map(([setting, ...others]) => ({
      ...setting,
      steps: [...(setting.steps ?? []), { wait: '2s' }, { apply: others }],
    })),
  actions: {
    ...onPlacements(contended),
    ...membership,
    rename,
    renameSlowly: rename.map(([apply, remove]) => [apply, { wait: '1s' }, remove] as Step[]),
    onHub: fc.oneof(...Object.values(onHub(contended))),
    onMember: fc.oneof(...Object.values(onMembers(contended))),
    removeCopy: fc.record({ cluster: holder, delete: fc.constant(named(CONFIG_MAP, 'a', 'shop')) }),
    uninstall: uninstall(contended),
  },
}

/** Histories about objects of the kinds that servers default, allocate for, or refuse to change. */
function ofKinds(
  name: string,
  all: readonly specimens.Specimen[],
  before?: Arbitrary<Step[]>,
): HistoryGenerator {
  const isClusterWide = all.includes(specimens.clusterRole)
  const selectors = all.map(({ ref: { apiVersion, kind, metadata } }) => ({
    apiVersion,
    kind,
    name: metadata.name,
  }))
  const cast = castOf(
    all,
    fc.tuple(
      fc.constant(isClusterWide ? clusterPlacement('all') : placement('p')),
      pick<object[]>(selectors, selectors, selectors.slice(1)),
    ),
  )
  return {
    name,
    maxActions: 12,
    setting: opening(cast, before),
    actions: {
      ...onHub(cast),
      ...onMembers(cast),
      recreateMore: fc.tuple(recreation(cast), recreation(cast)).map((steps) => steps.flat()),
      onPlacement: fc.oneof(...Object.values(onPlacements(cast))),
      onFleet: fc.oneof(...Object.values(membership)),
    },
  }
}

const defaultClasses = fc.constant(
  ['hub', 'eu'].map((cluster) => ({ cluster, apply: specimens.defaultClass(`${cluster}-disks`) })),
)

const widgets = [specimens.customResource('Widget', 'w'), specimens.customResource('Namespace', 'n')]
const definitions = ['Widget', 'Namespace'].map((kind) => specimens.definition(kind, 'v1'))
const definitionSelectors = definitions.map(({ metadata }) => ({ ...DEFINITION, name: metadata.name }))

const operatedKinds = [...byKind(...widgets), DEPLOYMENT]

const operated = castOf(
  [...widgets, specimens.deployment],
  pick(
    ...Array<[KubeObject, object[]]>(3).fill([
      clusterPlacement('all'),
      [...definitionSelectors, ...operatedKinds],
    ]),
    [placement('p'), operatedKinds],
  ),
)

const withdrawal = onPlacements(operated)['withdraw'] as Arbitrary<Step>

const customResources: HistoryGenerator = {
  name: 'custom resources',
  maxActions: 8,
  setting: opening(
    operated,
    fc
      .boolean()
      .map((isInstalled) => [
        { apply: definitions },
        ...(isInstalled ? [{ cluster: 'eu', apply: definitions }] : []),
      ]),
  ),
  actions: {
    onHub: fc.oneof(...Object.values(onHub(operated))),
    onMember: fc.oneof(...Object.values(onMembers(operated))),
    onPlacement: fc.oneof(...Object.values({ ...onPlacements(operated), ...membership })),
    withdraw: withdrawal,
    awaitOperator: fc.tuple(holder, withdrawal).map(([cluster, withdraw]) =>
      together(
        {
          cluster,
          patch: {
            ...widgets[0]?.ref,
            metadata: { name: 'w', finalizers: ['example.com/operator'] },
          } as KubeObject,
        },
        withdraw,
      ),
    ),
    serveVersions: fc
      .tuple(pick('eu', 'eu', 'us', 'hub'), pick(['v2'], ['v2'], ['v1', 'v2']))
      .map(([cluster, served]) => ({ cluster, apply: specimens.definition('Widget', ...served) })),
    undefine: fc.record({
      cluster: pick('eu', 'us', 'hub'),
      delete: fc.constant(named(DEFINITION, 'widgets.example.com')),
    }),
  },
}

const run = castOf(
  [specimens.deployment, specimens.pod],
  fc.tuple(
    fc.constant(placement('p')),
    fc.constant([...byKind(specimens.deployment, specimens.pod), { ...DEPLOYMENT, kind: 'ReplicaSet' }]),
  ),
)

/** A hub that runs what it holds gives objects children, nodes and a status. */
const busyHub: HistoryGenerator = {
  name: 'busy hub',
  maxActions: 4,
  setting: opening(run, fc.constant([{ addNode: 'node-0' }])),
  actions: {
    ...onHub(run),
    mirror: respecify(run, fc.constant({ mirrorStatus: true })),
    onPlacement: fc.oneof(...Object.values(onPlacements(run))),
  },
}

/** Short histories on a fleet that starts in sync, so that each race finds copies to be about. */
const racing: HistoryGenerator = {
  name: 'races',
  maxActions: 6,
  setting: {
    clusters: fleetOf(),
    steps: [
      { apply: data.specimens.map(({ ref }) => filled(ref, 'k', '0')) },
      { apply: placeEverything },
      { wait: '2s' },
    ],
  },
  actions: { ...races, other: fc.oneof(...Object.values(copies.actions)) },
}

const branches = [
  'removing leftover parts of a snapshot',
  'the hub did not confirm a delete',
  'a conflict ended the pass',
  'a member could not be read',
  'checking whether a member with only conflicts holds copies',
  'leaving the copies of a deleted placement',
  'a status write with a transition got no clear answer',
  'an event will be sent again',
]

const { claim, clusterRole, deployment, job, pod, roleBinding, service, serviceAccount } = specimens

/** Histories for the built-in placement controller. They take turns, so one that is listed twice has twice the share. */
export const placementGenerators: readonly HistoryGenerator[] = [
  copies,
  racing,
  rivals,
  replicas,
  revisions,
  ofKinds('services', [service, deployment]),
  ofKinds('access', [roleBinding, clusterRole, serviceAccount]),
  ofKinds('jobs and claims', [job, claim, pod], defaultClasses),
  customResources,
  racing,
  rivals,
  replicas,
  capacity,
  busyHub,
].map((generator) => ({ ...generator, branches, features: placementFeatures }))
