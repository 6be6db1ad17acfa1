import { describe, expect, test } from 'vitest'
import { CONFIG_MAP, config, named, placement, world } from './world.js'

const eu = { cluster: 'eu' }
const by = (manager: string) => ({ ...eu, manager })
const DEPLOYMENT = { apiVersion: 'apps/v1', kind: 'Deployment' }
const ACCOUNT = { apiVersion: 'v1', kind: 'ServiceAccount' }
const ADOPTING = 'fleetwright.dev/placed-adopting'
const labels = { app: 'web' }
const web = (container: object, pod = {}) => ({
  ...named(DEPLOYMENT, 'web'),
  spec: {
    selector: { matchLabels: labels },
    template: {
      metadata: { labels },
      spec: { containers: [{ name: 'c', image: 'web:1', ...container }], ...pod },
    },
  },
})
const podOf = (fleet) => fleet.get(web({}), eu).spec.template.spec
const ofWeb = (spec = {}) => placement({ resourceSelectors: [DEPLOYMENT], ...spec })
const plain = (name: string) => ({ name, value: 'x' })
const sourced = (name: string) => ({
  name,
  valueFrom: { fieldRef: { apiVersion: 'v1', fieldPath: 'metadata.name' } },
})

describe.each([
  ['a plain adoption', plain('A')],
  ['an adoption whose apply is invalid', sourced('A')],
])('%s', (_, wanted) => {
  function adopting(seed: number) {
    const adoption = world(['hub', 'eu'], seed)
    adoption.fleet.apply(web({}), by('helm'))
    adoption.fleet.patch(web({ env: [plain('A'), plain('OLD'), plain('THEIRS')] }), by('helm'))
    return adoption
  }
  const source = [web({ env: [wanted, plain('OLD')] }), ofWeb({ whenExists: 'Adopt' })]

  test('survives a crash after any write, and a hub edit before the restart', () => {
    let interrupted = 0
    for (let writes = 1; ; writes++) {
      const { fleet, synced } = adopting(writes)
      fleet.crash({ afterWrites: writes })
      fleet.apply(source)
      for (let ms = 0; ms < 1000 && fleet.unfiredFaults().length > 0; ms++) fleet.wait('1ms')
      if (fleet.unfiredFaults().length > 0) break
      fleet.partition('eu')
      fleet.wait('1s')
      const { annotations = {} } = fleet.get(web({}), eu)!.metadata
      if (ADOPTING in annotations) interrupted++
      fleet.apply(web({ env: [wanted] }))
      fleet.wait('1s')
      fleet.heal('eu')
      synced()
      // What we never applied is not ours to drop.
      const left = 'fleetwright.dev/placed-digest' in annotations ? [] : [plain('OLD')]
      expect(podOf(fleet).containers[0].env, `after write ${writes}`).toEqual([
        wanted,
        ...left,
        plain('THEIRS'),
      ])
      expect(fleet.get(web({}), eu)!.metadata.annotations).not.toHaveProperty([ADOPTING])
      fleet.expectQuiet('1m')
    }
    expect(interrupted).toBeGreaterThan(0)
  })

  test.each([1, 2, 3, 4])('survives %i lost answers', (times) => {
    const { fleet, synced } = adopting(times)
    fleet.failRequests({ verb: 'patch', kind: 'Deployment', status: 500, times, applied: true }, eu)
    fleet.apply(source)
    synced()
    fleet.apply(web({ env: [wanted] }))
    fleet.settle()
    expect(podOf(fleet).containers[0].env).toEqual([wanted, plain('THEIRS')])
  })
})

test('a hand-over takes nothing from a manager that shares a field', () => {
  const { fleet, synced } = world()
  const heir = placement({ whenExists: 'Adopt' }, 'heir')
  fleet.apply([config('a', { k: 'v', shared: 'x' }), placement()])
  synced()
  fleet.apply(config('a', { shared: 'x' }), by('local'))
  fleet.partition('eu')
  fleet.apply([heir, placement({ resourceSelectors: [{ ...CONFIG_MAP, name: 'other' }] })])
  fleet.patch(config('a', {}, { annotations: { 'fleetwright.dev/placed-by': 'Placement/default/gone' } }), eu)
  fleet.heal('eu')
  synced('True', heir)
  fleet.apply(config('a'))
  fleet.settle()
  expect(fleet.get(config('a'), eu)!.data).toEqual({ k: 'v', shared: 'x' })
})

test('a copy whose managedFields were lost is adopted again by its next write', () => {
  const { fleet, synced } = world()
  fleet.apply([config('a', { k: 'v', old: 'x' }), placement()])
  synced()
  fleet.patch(config('a', {}, { managedFields: [{}] }), eu)
  for (const data of [{ k: 'w', old: 'x' }, { k: 'w' }]) {
    fleet.apply(config('a', data))
    fleet.settle()
    expect(fleet.get(config('a'), eu)!.data).toEqual(data)
  }
})

test('of many additions, just those in the way are removed', () => {
  const { fleet, synced } = world()
  const names = [...'ABCDEFGHIJKL']
  const innocent = names.map((name) => plain(`OWN_${name}`))
  const mount = (name: string) => ({ name, mountPath: `/${name}` })
  const volumes = (...names: string[]) => ({ volumes: names.map((name) => ({ name, emptyDir: {} })) })
  const port = (containerPort: number) => ({ name: 'http', containerPort, protocol: 'TCP' })
  fleet.apply([web({ env: names.map(plain) }, volumes('old', 'kept')), ofWeb()])
  synced()
  fleet.partition('eu')
  const edited = {
    env: [...names.map(sourced), ...innocent],
    ports: [port(83)],
    volumeMounts: ['old', 'kept'].map(mount),
  }
  fleet.patch(web(edited), by('editor'))
  fleet.apply(web({ env: names.map(plain), ports: [port(80)] }, volumes('kept')))
  fleet.wait('1s')
  fleet.heal('eu')
  synced()
  expect(podOf(fleet).containers).toMatchObject([
    { env: [...names.map(plain), ...innocent], ports: [port(80)], volumeMounts: [mount('kept')] },
  ])
})

test('an object is left as it is when no removal makes the apply valid', () => {
  const { fleet, synced, status } = world()
  fleet.apply(web({ env: [sourced('A'), plain('OWN')] }), by('local'))
  const before = fleet.get(web({}), eu)
  const overrides = [{ target: DEPLOYMENT, patch: [{ op: 'add', path: '/spec/minReadySeconds', value: -1 }] }]
  fleet.apply([web({ env: [plain('A')] }), ofWeb({ whenExists: 'Adopt', overrides })])
  synced('False')
  fleet.wait('2m')
  expect(fleet.get(web({}), eu)).toEqual(before)
  expect(status().clusters).toMatchObject([
    { reason: 'WriteRefused', message: expect.stringContaining('minReadySeconds') },
  ])
})

describe('ignoreFields', () => {
  const ignoring = (...paths: string[]) => ({ ignoreFields: [{ target: { kind: 'Deployment' }, paths }] })
  const CONTAINER = '/spec/template/spec/containers/0'

  test.each([
    '',
    'spec',
    '/a~2',
    '/kind',
    '/metadata',
    '/metadata/namespace',
    '/metadata/labels',
    '/metadata/annotations/fleetwright.dev~1placed-digest',
  ])('refuses the pointer %j, and places nothing', (pointer) => {
    const { fleet, condition } = world()
    fleet.apply([web({}), ofWeb(ignoring('/status', pointer))])
    fleet.settle()
    expect(condition('Scheduled')).toMatchObject({
      reason: 'InvalidSpec',
      message: expect.stringContaining('spec.ignoreFields[0].paths[1]'),
    })
    expect(fleet.get(web({}), eu)).toBeUndefined()
  })

  test('an ignored field is not removed, even where it makes the apply invalid', () => {
    const { fleet, synced } = world()
    fleet.apply([web({ env: [plain('A')] }), ofWeb(ignoring(`${CONTAINER}/env/0/valueFrom`))])
    synced()
    fleet.patch(web({ env: [sourced('A')] }), by('editor'))
    synced('False')
    expect(podOf(fleet).containers[0].env).toEqual([sourced('A')])
  })

  test('an ignored item of a plain list stays absent, or stays in its place', () => {
    const { fleet, synced } = world()
    const argsAfter = (...args: string[]) => {
      fleet.apply(web({ args }))
      fleet.settle()
      return podOf(fleet).containers[0].args
    }
    fleet.apply(ofWeb(ignoring(`${CONTAINER}/args/1`)))
    expect(argsAfter('a', 'hub', 'c')).toEqual(['a', 'c'])
    expect(argsAfter('a', 'hub', 'd')).toEqual(['a', 'd'])
    fleet.patch(web({ args: ['a', 'own', 'd'] }), by('editor'))
    fleet.expectQuiet('1m')
    expect(argsAfter('b', 'hub', 'e')).toEqual(['b', 'own', 'e'])
    synced()
  })

  test.each([
    ['as it was placed', undefined],
    ['as the member set it', 7],
  ])('an ignored field goes with the probe or the container that holds it, %s', (_, periodSeconds) => {
    const { fleet, synced } = world()
    const probed = (probe = {}) => ({
      name: 'c',
      image: 'web:1',
      livenessProbe: { tcpSocket: { port: 80 }, ...probe },
    })
    const both = (probe?) => web({}, { containers: [probed(probe), { name: 'agent', image: 'agent:1' }] })
    fleet.apply([both(), ofWeb()])
    synced()
    fleet.apply(
      ofWeb(ignoring(`${CONTAINER}/livenessProbe/periodSeconds`, '/spec/template/spec/containers/1/image')),
    )
    fleet.settle()
    if (periodSeconds) fleet.patch(both({ periodSeconds }), by('editor'))
    fleet.apply(web({}))
    fleet.settle()
    synced()
    expect(podOf(fleet).containers.map((each) => [each.name, each.livenessProbe])).toEqual([['c', undefined]])
    fleet.expectQuiet('1m')
  })

  test('a whole map keeps what it has, and follows the hub again afterwards', () => {
    const { fleet } = world()
    const dataAfter = (...objects) => {
      fleet.apply(objects)
      fleet.settle()
      return fleet.get(config('a'), eu)!.data
    }
    dataAfter(config('a', { k: 'v', old: 'x' }), placement())
    fleet.apply(config('a', { own: 'x' }), by('local'))
    const ignoreFields = [{ target: { kind: 'ConfigMap', name: 'a' }, paths: ['/data'] }]
    expect(dataAfter(placement({ ignoreFields }), config('a', { k: 'w' }))).toEqual({
      k: 'v',
      old: 'x',
      own: 'x',
    })
    expect(dataAfter(placement())).toEqual({ k: 'w', own: 'x' })
  })
})

describe('pull secrets', () => {
  const account = (...names: string[]) => ({
    ...named(ACCOUNT, 'app'),
    imagePullSecrets: names.map((name) => ({ name })),
  })
  const secretsOn = (fleet) => fleet.get(account(), eu).imagePullSecrets?.map(({ name }) => name)

  function placed({ marked }: { marked: boolean }) {
    const { fleet, synced } = world()
    fleet.apply([account('a', 'b'), placement({ resourceSelectors: [ACCOUNT] })])
    synced()
    const unmarking = { annotations: { 'fleetwright.dev/placed-pull-secrets': null } }
    if (!marked) fleet.patch(named(ACCOUNT, 'app', unmarking), eu)
    fleet.expectQuiet('1m')
    return fleet
  }

  describe.each([
    ['a copy', true],
    ['a copy without the mark, as release 0.1.0 made them', false],
  ])('of %s', (_, marked) => {
    test.each([
      ['one after the other', '1m'],
      ['unseen', undefined],
    ])("keep the member's and lose the hub's, changed %s", (_, pause) => {
      const fleet = placed({ marked })
      if (!pause) fleet.partition('eu')
      fleet.patch(account('a', 'b', 'own'), by('registry'))
      fleet.wait('1m')
      for (const names of [['b'], [], ['c']]) {
        fleet.apply(account(...names))
        fleet.wait('1s')
        fleet.heal('eu')
        fleet.wait('1m')
        expect(secretsOn(fleet)).toEqual([...names, 'own'])
      }
      fleet.expectQuiet('1m')
    })
  })
})
