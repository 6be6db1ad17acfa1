import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { main } from '../../../adapters/cli/program.js'
import { serve } from '../../../adapters/index.js'
import { realClock } from '../../../adapters/kubernetes/real-clock.js'
import { shownFields } from '../../../adapters/plan/shown-fields.js'
import {
  attempt,
  create,
  patch,
  placementController,
  placementCrds,
  recordEvent,
  remove,
  update,
} from '../../../core/index.js'
import { makePlan, runReadOnly } from '../../../adapters/plan/plan.js'
import { renderPlan } from '../../../adapters/plan/render.js'
import { Host } from '../../../core/runtime/host.js'
import { failureResponse, isWrite, noAnswer } from '../../../core/programs/wire.js'
import { SimulatedClusters } from '../../../sim/world/simulated-clusters.js'

const metadata = { name: 'web', namespace: 'shop' }
const shop = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } }
const settings = (data) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data })
const secret = (stringData) => ({ apiVersion: 'v1', kind: 'Secret', metadata, stringData })
const labels = { app: 'web' }
const web = (replicas, ...containers) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata,
  spec: {
    replicas,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers } },
  },
})
const app = { name: 'app', image: 'app:1' }
const placement = (spec = {}, name = 'web') => ({
  apiVersion: 'fleetwright.dev/v1alpha1',
  kind: 'Placement',
  metadata: { ...metadata, name },
  spec: {
    resourceSelectors: [settings(), secret(), web()].map(({ apiVersion, kind }) => ({ apiVersion, kind })),
    ...spec,
  },
})
const members = ['eu', 'us'].map((name) => ({ name, labels: { region: name } }))

/** Simulated servers, on which the controller runs only during `settle`. */
function fleetWith(...objects) {
  const clusters = new SimulatedClusters(1)
  const { clock } = clusters
  for (const name of ['hub', 'eu', 'us']) clusters.open(name)
  const transport = clusters.transport('controllers')
  const drain = () => {
    const untilMs = clock.now() + 30_000
    while (clock.fireNext(untilMs));
  }
  const send = (cluster, request) => {
    let response
    transport.send(cluster, request, (answer) => (response = answer))
    drain()
    return response
  }
  const write = (object, cluster, request) => {
    const {
      apiVersion,
      kind,
      metadata: { name, namespace },
    } = object
    const response = send(cluster, { apiVersion, kind, name, namespace, ...request })
    expect(response.status, JSON.stringify(response.body)).toBeLessThan(300)
  }
  const apply = (body, cluster = 'hub') =>
    write(body, cluster, { verb: 'patch', patchType: 'apply', fieldManager: 'user', force: true, body })
  const settle = () => {
    const driver = { clock, transport, log() {}, call() {} }
    const host = new Host({ hub: 'hub', instance: 'test', controllers: [placementController] }, driver)
    for (const { name, labels } of [{ name: 'hub', labels: {} }, ...members])
      host.feed({ type: 'join', cluster: name, labels })
    drain()
    host.kill()
  }
  const plan = async (interfere = () => undefined) => {
    const sent = []
    const reader = {
      send(cluster, request, answer) {
        sent.push(request)
        answer(interfere(cluster, request) ?? send(cluster, request))
      },
    }
    const result = await makePlan({ hub: 'hub', members, transport: reader, clock })
    expect(sent.filter(isWrite)).toEqual([])
    const lines = result.members.flatMap(({ name, changes }) =>
      (changes ?? []).map((x) => `${name} ${x.action} ${x.object.kind}`),
    )
    return {
      ...result,
      lines,
      fields: result.members[0].changes?.flatMap((x) => x.fields),
      text: renderPlan(result),
    }
  }
  for (const object of [...placementCrds, shop, ...objects]) apply(object)
  return { apply, settle, plan, remove: (object) => write(object, 'hub', { verb: 'delete' }) }
}

function settledWith(...objects) {
  const fleet = fleetWith(...objects)
  fleet.settle()
  return fleet
}

const inBoth = (...lines) => members.flatMap(({ name }) => lines.map((line) => `${name} ${line}`))

it('plans a placement without a snapshot, its namespace and its shares, and then nothing', async () => {
  const preferences = { eu: { weight: 2 }, us: { weight: 1 } }
  const fleet = fleetWith(web(6, app), placement({ replicas: { mode: 'Divide', preferences } }))
  const { lines, fields, complete } = await fleet.plan()
  expect({ lines, complete }).toEqual({
    lines: inBoth('create Namespace', 'create Deployment'),
    complete: true,
  })
  expect(fields).toContainEqual({ path: 'spec.replicas', after: 4 })
  fleet.settle()
  expect((await fleet.plan()).text).toBe(
    'eu: no changes\nus: no changes\n\nPlan: 0 to create, 0 to update, 0 to delete.\n',
  )
})

it('shows no change to an ignored field', async () => {
  const ignoreFields = [{ target: { kind: 'ConfigMap' }, paths: ['/data/own'] }]
  const fleet = settledWith(settings({ a: '1', own: 'hub' }), placement())
  fleet.apply(placement({ ignoreFields }))
  fleet.apply(settings({ a: '2', own: 'newer' }))
  expect((await fleet.plan()).fields).toEqual([{ path: 'data.a', before: '1', after: '2' }])
  fleet.settle()
  fleet.apply(settings({ own: 'edited' }), 'eu')
  expect((await fleet.plan()).lines).toEqual([])
})

it("shows changed and dropped fields, and neither defaults nor other managers' fields", async () => {
  const fleet = settledWith(settings({ a: '1', b: '2' }), web(1, { ...app, args: ['x'] }), placement())
  fleet.apply(settings({ local: 'kept' }), 'eu')
  fleet.apply(
    { ...web(), spec: { template: { spec: { containers: [{ name: 'mesh', image: 'mesh:1' }] } } } },
    'eu',
  )
  fleet.apply(settings({ a: '3' }))
  fleet.apply(web(1, { ...app, image: 'app:2' }))
  expect((await fleet.plan()).fields).toEqual([
    { path: 'data.a', before: '1', after: '3' },
    { path: 'data.b', before: '2' },
    { path: 'spec.template.spec.containers[name=app].image', before: 'app:1', after: 'app:2' },
    { path: 'spec.template.spec.containers[name=app].args', before: ['x'] },
  ])
})

it('matches list items by their keys, and replaces an atomic list whole', async () => {
  const withPod = (tolerations, ...containers) => {
    const object = web(1, ...containers)
    object.spec.template.spec.tolerations = tolerations
    return object
  }
  const env = [
    { name: 'A', value: '1' },
    { name: 'B', value: '2' },
  ]
  const fleet = settledWith(withPod([{ key: 'a', value: 'x' }, { key: 'b' }], { ...app, env }), placement())
  fleet.apply(withPod([{ key: 'a' }], { ...app, env: [env[1], { name: 'C' }] }))
  const { fields } = await fleet.plan()
  expect(
    fields.map(({ path, before, after }) => [path.replace('spec.template.spec.', ''), before, after]).sort(),
  ).toEqual([
    ['containers[name=app].env[name=A].name', 'A', undefined],
    ['containers[name=app].env[name=A].value', '1', undefined],
    ['containers[name=app].env[name=C].name', undefined, 'C'],
    ['tolerations[0].value', 'x', undefined],
    ['tolerations[1].key', 'b', undefined],
  ])
})

it('shows an edit on a member as it would be reverted', async () => {
  const fleet = settledWith(web(2, app), placement())
  fleet.apply({ ...web(), spec: { replicas: 9 } }, 'eu')
  const fields = [{ path: 'spec.replicas', before: 9, after: 2 }]
  expect(await fleet.plan()).toMatchObject({ lines: ['eu update Deployment'], fields })
})

it('keeps to a pinned revision, and halts on one that does not exist', async () => {
  const fleet = fleetWith(settings({ a: '1' }), placement({ revision: 0 }))
  expect((await fleet.plan()).lines).toContain('eu create ConfigMap')
  fleet.settle()
  fleet.apply(settings({ a: '2' }))
  expect((await fleet.plan()).lines).toEqual([])
  fleet.apply(placement({ revision: 1 }))
  expect((await fleet.plan()).lines).toEqual(inBoth('update ConfigMap'))
  fleet.apply(placement({ revision: 7 }))
  expect(await fleet.plan()).toMatchObject({
    lines: [],
    text: expect.stringMatching(/shop\/web is halted: .*7/),
  })
})

it('deletes what is deselected', async () => {
  const fleet = settledWith(settings({}), secret({}), placement())
  const resourceSelectors = [{ apiVersion: 'v1', kind: 'Secret' }]
  fleet.apply(placement({ resourceSelectors, clusterSelector: { matchLabels: { region: 'eu' } } }))
  expect((await fleet.plan()).lines.sort()).toEqual([
    'eu delete ConfigMap',
    'us delete ConfigMap',
    'us delete Secret',
  ])
})

it.each([
  ['Delete', 'delete'],
  ['Orphan', 'release'],
])('follows whenDeleted: %s', async (whenDeleted, action) => {
  const fleet = settledWith(settings({}), placement({ whenDeleted }))
  fleet.remove(placement())
  expect((await fleet.plan()).lines).toEqual(inBoth(`${action} ConfigMap`))
})

it('shows a conflict, and an adoption as an update', async () => {
  const fleet = fleetWith(settings({ a: 'hub' }), placement())
  for (const object of [shop, settings({ a: 'local' })]) fleet.apply(object, 'eu')
  expect((await fleet.plan()).lines[0]).toBe('eu conflict ConfigMap')
  fleet.apply(placement({ whenExists: 'Adopt' }))
  expect((await fleet.plan()).fields).toEqual([{ path: 'data.a', before: 'local', after: 'hub' }])
})

it('creates an object once for two placements, and hands one over', async () => {
  const rivals = fleetWith(settings({}), placement(), placement({}, 'other'))
  expect((await rivals.plan()).lines).toEqual(
    inBoth('create Namespace', 'create ConfigMap', 'conflict ConfigMap'),
  )
  const fleet = settledWith(settings({}), placement({}, 'old'))
  fleet.remove(placement({}, 'old'))
  fleet.apply(placement())
  expect((await fleet.plan()).lines).toEqual(inBoth('blocked ConfigMap', 'update ConfigMap'))
})

it.each([noAnswer('timed out'), failureResponse(403, 'Forbidden', 'no')])(
  'never takes a failed read for emptiness',
  async (failure) => {
    const fleet = fleetWith(settings({}), placement())
    const unknown = { state: 'unknown', changes: null }
    const plan = await fleet.plan((cluster) => (cluster === 'eu' ? failure : undefined))
    expect(plan).toMatchObject({ complete: false, members: [unknown, { state: 'known' }] })
    expect(plan.text).toMatch(/^eu: unknown: [^]*Incomplete plan: 2 to create/)
    fleet.settle()
    const blind = await fleet.plan((cluster, { kind }) =>
      cluster === 'hub' && kind === 'ConfigMap' ? failure : undefined,
    )
    expect(blind).toMatchObject({ complete: false, hub: { state: 'unknown' }, members: [unknown, unknown] })
  },
)

it('hides Secret values, and escapes text', async () => {
  const fleet = settledWith(secret({ password: 'swordfish', old: 'swordfish' }), placement())
  fleet.apply({ ...secret(), data: { password: btoa('swordtail') } })
  fleet.apply(settings({ banner: '\u001b[2J\u009b\u202e\nus: no changes' }))
  const plan = await fleet.plan()
  expect(plan.fields).toContainEqual({
    path: 'data.password',
    before: '(hidden)',
    after: '(hidden)',
    hidden: true,
  })
  expect(JSON.stringify(plan)).not.toMatch(/swordfish|swordtail|c3dvcm|digest/)
  expect(plan.text).toContain('+ data.banner: "\\u001b[2J\\u009b\\u202e\\nus: no changes"\n')
})

it.each([secret({ key: 'swordfish' }), settings({})])(
  'hides a last-applied annotation on a $kind',
  (object) => {
    const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': 'swordfish' }
    const shown = JSON.stringify(shownFields({ ...object, metadata: { ...metadata, annotations } }))
    expect(shown).toContain('last-applied')
    expect(shown).not.toMatch(/sword|c3dvcm/)
  },
)

it('sends no write, whatever a program asks for', async () => {
  const sent = []
  const object = settings({})
  const lease = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', metadata }
  function* vandal() {
    yield* recordEvent(object, { type: 'Normal', reason: 'Planned', note: 'planned' })
    const reasons = []
    for (const write of [create(lease), update(object), patch(object, {}), remove(object)])
      reasons.push((yield* attempt(write)).left.reason)
    return reasons
  }
  const transport = { send: (_, request) => sent.push(request) }
  const reasons = await runReadOnly(vandal(), { hub: 'hub', members: [], transport, clock: realClock })
  expect({ sent, reasons }).toEqual({ sent: [], reasons: Array(4).fill('ReadOnly') })
})

it('exits with 0 when it could tell, 1 when it could not, and 2 on bad input', async () => {
  const workingFolder = mkdtempSync(join(tmpdir(), 'plan-'))
  onTestFinished(() => rmSync(workingFolder, { recursive: true }))
  const steps = [{ apply: [shop, settings({}), placement()] }, { cluster: 'eu', expect: settings() }]
  const served = await serve({
    scenario: { version: 1, name: 'plan', clusters: [{ name: 'hub' }, { name: 'eu' }], steps },
  })
  writeFileSync(join(workingFolder, 'kubeconfig'), served.kubeconfig)
  const plan = async (context) => {
    const config = { version: 1, kubeconfig: 'kubeconfig', hub: { context: 'hub' }, members: [{ context }] }
    writeFileSync(join(workingFolder, 'fleet.yaml'), JSON.stringify(config))
    let out = ''
    const io = { workingFolder, env: {}, isTerminal: false, out: (x) => (out += x), err() {} }
    return { status: await main(['plan', '--config', 'fleet.yaml', '--json'], io), ...JSON.parse(out) }
  }
  const known = await plan('eu').finally(() => served.close())
  expect(known).toMatchObject({ status: 0, members: [{ name: 'eu', changes: [] }] })
  expect(await plan('eu')).toMatchObject({ status: 1, members: [{ state: 'unknown', changes: null }] })
  expect(await plan('ue')).toMatchObject({ status: 2, problems: [{ path: ['members', 0, 'context'] }] })
})

it('unwraps, and shows no value that came out of a Secret', async () => {
  const manifest = (value) => JSON.stringify(web(1, { ...app, env: [{ name: 'TOKEN', value }] }))
  const resourceSelectors = [{ apiVersion: 'v1', kind: 'Secret', unwrap: true }]
  const fleet = settledWith(secret({ a: manifest('hush-1') }), placement({ resourceSelectors }))
  fleet.apply(secret({ a: manifest('hush-2') }))
  const changed = await fleet.plan()
  expect(changed.lines).toEqual(inBoth('update Deployment'))
  fleet.apply(secret({ a: 'kind: *hush-3' }))
  const broken = await fleet.plan()
  expect(broken.text).toContain('cannot unwrap Secret shop/web: key a')
  expect(JSON.stringify([changed, broken])).not.toContain('hush')
})
