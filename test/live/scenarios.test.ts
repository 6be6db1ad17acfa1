import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { Sources } from '../../adapters/scenarios/sources.js'
import type { KubeObject } from '../../core/objects/object.js'
import { playScenario } from '../../sim/scenario/player.js'
import { controllerNames, stageOptionsOf } from '../../sim/scenario/run.js'
import { orThrow } from '../../core/objects/errors/or-throw.js'
import { createSimulation } from '../../sim/world/simulation.js'
import { builtMain } from '../built-package.js'
import { isOfScenario, scenarioServers } from './scenario-servers.js'
import { type RealServers, startRealServers } from './servers/real-servers.js'

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url))
const files = [
  here('fixtures/faults.yaml'),
  ...(process.env['FLEETWRIGHT_SCENARIOS'] ?? '').split(delimiter).filter(Boolean),
]
const scenarios = files.map((file) => {
  const loaded = orThrow(file, new Sources(process.cwd()).scenarios(file, controllerNames({}))[0]!)
  const { clusters, steps } = loaded.scenario
  const joining = steps.flatMap((step) => ('join' in step ? [step.join] : []))
  return {
    title: basename(file),
    file,
    loaded,
    names: [...new Set([...clusters, ...joining].map(({ name }) => name))],
  }
})

let real: RealServers
let servers: Awaited<ReturnType<typeof scenarioServers>>
beforeAll(async () => {
  const count = Math.max(...scenarios.map(({ names }) => names.length))
  real = await startRealServers(Array.from({ length: count }, (_, index) => `server-${index}`))
  servers = await scenarioServers(real)
})
afterAll(async () => {
  servers?.close()
  await real?.stop()
})

function simulated({ loaded, names }: (typeof scenarios)[number]) {
  const options = stageOptionsOf(loaded.scenario, {})
  const { stage, clusters, run } = createSimulation(options)
  names.forEach((name) => clusters.open(name))
  const objects = () => names.map((name) => [...clusters.server(name).objects()])
  const initial = new Set(objects().flatMap((all) => all.map(({ metadata }) => metadata.uid)))
  const result = run(playScenario(stage, loaded, options))
  const left = names.map((name, index) => {
    const kind = { apiVersion: 'events.k8s.io/v1', kind: 'Event' }
    const events = (clusters.server(name).handle({ verb: 'list', ...kind }).body as { items: KubeObject[] })
      .items
    const others = objects()[index]!.filter(
      (each) => each.kind !== 'Event' && !initial.has(each.metadata.uid),
    )
    return [...others, ...events.map((event) => ({ ...event, ...kind }))].filter(isOfScenario)
  })
  return { result, left }
}

const GENERATED = [
  'resourceVersion',
  'managedFields',
  'clusterIP',
  'clusterIPs',
  'nodePort',
  'healthCheckNodePort',
]

/** Objects by name, and events as sorted lines, without what a server generates. */
function comparable(objects) {
  const text = JSON.stringify(objects, (key, value) => (GENERATED.includes(key) ? undefined : value))
    .replace(/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g, 'UID')
    .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, 'TIME')
    .replace(/"v1\.34\.[^"]*"/g, '"v1.34"')
  const all = JSON.parse(text)
  const named = all
    .filter(({ kind }) => kind !== 'Event')
    .map((each) => [`${each.kind} ${each.metadata.namespace}/${each.metadata.name}`, each])
  const events = all
    .filter(({ kind }) => kind === 'Event')
    .map(
      ({ regarding, type, reason, note, series }) =>
        `${regarding.kind} ${regarding.name}: ${series?.count ?? 1} x ${type} ${reason}: ${note}`,
    )
  return { objects: Object.fromEntries(named), events: events.sort() }
}

test.each(scenarios)('$title passes, and leaves what it leaves on the simulator', async (scenario) => {
  const expected = simulated(scenario)
  const { result, left } = await servers.play(scenario.file, scenario.names)
  expect([expected.result.failure, result.failure]).toEqual([undefined, undefined])
  expect(result).toMatchObject({ realTime: true, errors: [], unfiredFaults: expected.result.unfiredFaults })
  expect(left.flat().length).toBeGreaterThan(0)
  expect(left.map(comparable)).toEqual(expected.left.map(comparable))
})

test("the server's own repair events are not among what a scenario leaves, and other events are", async () => {
  const client = servers.clients[0]!
  onTestFinished(async () => servers.reset(0, await servers.added(0)))
  const service = { apiVersion: 'v1', kind: 'Service', namespace: 'default' }
  const events = { apiVersion: 'events.k8s.io/v1', kind: 'Event', namespace: 'default' }
  const body = { metadata: { name: 'mended' }, spec: { ports: [{ port: 80 }] } }
  const { spec } = (await client.request({ verb: 'create', ...service, body })).body
  const address = { apiVersion: 'networking.k8s.io/v1', kind: 'IPAddress', name: spec.clusterIP }
  expect((await client.request({ verb: 'delete', ...address })).status).toBe(200)

  // The repair controller now sees what it sees in its race: a Service without an IPAddress.
  let touches = 0
  const { type, reason, action, regarding, eventTime } = await vi.waitFor(
    async () => {
      const touch = { metadata: { labels: { touch: `${++touches}` } } }
      await client.request({ verb: 'patch', ...service, name: 'mended', body: touch })
      const { items } = (await client.request({ verb: 'list', ...events })).body
      const repair = items.find(({ regarding }) => regarding.name === 'mended')
      expect(repair).toMatchObject({ reason: 'ClusterIPNotAllocated' })
      return repair
    },
    { timeout: 60_000, interval: 100 },
  )
  const reporter = { reportingController: 'other', reportingInstance: 'other' }
  const lookalike = {
    metadata: { name: 'mended.other' },
    type,
    reason,
    action,
    regarding,
    eventTime,
    ...reporter,
  }
  await client.request({ verb: 'create', ...events, body: lookalike })
  expect((await servers.added(0)).map(({ kind, metadata }) => `${kind} ${metadata.name}`).sort()).toEqual([
    'Event mended.other',
    'Service mended',
  ])
})

describe('fleetwright run --kubeconfig', () => {
  afterEach(async () => servers.reset(0, await servers.added(0)))

  const flags = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'flags' } }
  const namespace = (name: string) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })
  const create = (object, inNamespace = 'default') =>
    servers.clients[0]!.request({
      verb: 'create',
      apiVersion: object.apiVersion,
      kind: object.kind,
      namespace: inNamespace,
      body: object,
    })

  function story(steps: object[], hub = {}, controllers?: string[]) {
    const file = join(dirname(real.kubeconfig), 'story.json')
    writeFileSync(
      file,
      JSON.stringify({ version: 1, name: 'story', clusters: [{ name: 'hub', ...hub }], controllers, steps }),
    )
    return file
  }

  async function cli(file: string, kubeconfig = servers.kubeconfigFor(['hub']), ...more: string[]) {
    const seen = { out: '', err: '' }
    const streams = { out: (text) => (seen.out += text), err: (text) => (seen.err += text) }
    const io = { workingFolder: process.cwd(), env: {}, isTerminal: false, ...streams }
    return { status: await builtMain(['run', file, '--kubeconfig', kubeconfig, ...more], io), ...seen }
  }

  test('refuses a missing context, and two that reach one cluster, before it writes', async () => {
    const file = story([{ apply: flags }, { join: { name: 'eu' } }])
    expect(await cli(file)).toMatchObject({ status: 2, err: expect.stringContaining('unknown context "eu"') })
    expect(await cli(file, servers.kubeconfigFor(['hub', 'eu'], [0, 0]))).toMatchObject({
      status: 2,
      err: expect.stringContaining('"hub" and "eu" reach the same cluster'),
    })
    expect(await servers.added(0)).toEqual([])
  })

  test('refuses objects and Placements that are already there, but not the default namespace', async () => {
    const placement = {
      apiVersion: 'fleetwright.dev/v1alpha1',
      kind: 'Placement',
      metadata: { name: 'theirs' },
    }
    const spec = { resourceSelectors: [{ apiVersion: 'v1', kind: 'ConfigMap' }] }
    const first = await cli(story([{ apply: [namespace('default'), namespace('shop'), flags] }]))
    expect(first).toMatchObject({ status: 0, out: expect.stringContaining('of real time') })
    await create({ ...placement, spec })
    const before = await servers.added(0)
    const { status, err } = await cli(
      story([{ apply: [namespace('default'), namespace('shop'), { ...flags, data: { a: 'b' } }] }]),
    )
    expect([status, err.match(/\w+ \S+(?= is already in hub)/g)]).toEqual([
      2,
      ['Placement default/theirs', 'Namespace shop', 'ConfigMap default/flags'],
    ])
    expect(await servers.added(0)).toEqual(before)
  })

  test('models nodes and namespaces on a bare server, and not beside a controller manager', async () => {
    const node = { apiVersion: 'v1', kind: 'Node', metadata: { name: 'node-0' } }
    const sign = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'default' } }
    const steps = [
      { apply: [namespace('brief'), flags], namespace: 'brief' },
      { delete: namespace('brief') },
      { expect: { ...node, spec: { podCIDR: '10.244.0.0/24' } } },
      { expectAbsent: [namespace('brief'), flags], namespace: 'brief' },
    ]
    expect(await cli(story(steps, { nodes: 1 }))).toMatchObject({ status: 0 })
    await servers.reset(0, await servers.added(0))
    await create(sign, 'kube-system')
    const { status, out, err } = await cli(story([{ expect: node, within: '1s' }], { nodes: 1 }))
    expect([status, err]).toEqual([1, expect.stringContaining('hub has a controller manager')])
    expect(out).toMatch(/node-0 does not exist[^]*Reproduce with: .* --kubeconfig /)
  })

  test('awaits a service, and tries again after its late rejection', async () => {
    const module = join(dirname(real.kubeconfig), 'greeter.mjs')
    writeFileSync(
      module,
      `import { setTimeout as sleep } from 'node:timers/promises'
      import { call, patch } from 'fleetwright'
      let calls = 0
      export const services = {
        async greet(name, { signal }) {
          await sleep(200, undefined, { signal })
          if (++calls === 1) throw new Error('not yet')
          return 'hello ' + name
        },
      }
      export const controllers = [{
        name: 'greeter',
        watches: [{ apiVersion: 'v1', kind: 'ConfigMap' }],
        *reconcile(ref) {
          if (ref.name === 'flags') yield* patch(ref, { data: { greeting: yield* call('greet', ref.name) } })
        },
      }]`,
    )
    const greeted = { expect: { ...flags, data: { greeting: 'hello flags' } }, within: '30s' }
    const file = story([{ apply: flags }, greeted], {}, ['greeter'])
    expect(await cli(file, undefined, '--controller', module)).toMatchObject({
      status: 0,
      out: expect.stringContaining('Passed: 2 steps'),
    })
  })

  test('SIGINT ends the process, with its trace written', async () => {
    const trace = join(dirname(real.kubeconfig), 'trace.jsonl')
    const flagsOfRun = ['--kubeconfig', servers.kubeconfigFor(['hub']), '--trace', trace]
    const file = story([{ apply: flags }, { wait: '1h' }])
    const child = spawn(process.execPath, [
      '--import=tsx',
      here('../../adapters/cli/main.ts'),
      'run',
      file,
      ...flagsOfRun,
    ])
    onTestFinished(() => void child.kill('SIGKILL'))
    const written = {
      verb: 'get',
      apiVersion: 'v1',
      kind: 'ConfigMap',
      namespace: 'default',
      name: 'flags',
    } as const
    await expect
      .poll(async () => (await servers.clients[0]!.request(written)).status, { timeout: 90_000 })
      .toBe(200)
    child.kill('SIGINT')
    expect(await once(child, 'exit')).toEqual([130, null])
    expect(existsSync(trace) && readFileSync(trace, 'utf8')).toContain('flags')
  })
})
