import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { node, pathOf, WIDGETS, workspace } from './cli.js'

const map = (name: string) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } })
const widget = (size: number) => ({
  apiVersion: 'example.com/v1',
  kind: 'Widget',
  metadata: { name: 'a' },
  spec: { size },
})
const crd = { apply: pathOf(`${WIDGETS}/crd.yaml`) }
const resized = (size: number) => [
  { apply: widget(size) },
  { expect: { ...map('a-config'), data: { size: String(size) } } },
]
const terms = (count: number) => ({
  expectCount: { apiVersion: 'v1', kind: 'ConfigMap', labelSelector: 'term', count },
})
const widgets = (bug = '') => node(`${WIDGETS}/plain.mjs`, bug)
const poller = node('fixtures/poller.mjs')
const elector = node('fixtures/elector.mjs')

test('every fault reaches the command, and no other controller runs', async () => {
  const { run, folder } = workspace([
    crd,
    { failRequests: { verb: 'create', status: 0, times: 1, applied: true } },
    ...resized(1),
    { delayRequests: { verb: 'patch', by: '50ms', times: 1 } },
    { lagWatch: '50ms' },
    { pause: '100ms' },
    ...resized(2),
    { partition: 'hub' },
    { apply: widget(3) },
    { wait: '300ms' },
    { expect: { ...map('a-config'), data: { size: '2' } } },
    { heal: 'hub' },
    ...resized(3),
    { expireWatches: 'hub' },
    { staleReads: '10ms' },
    { crash: { afterWrites: 1 } },
    ...resized(4),
    { expectQuiet: '50ms' },
  ])
  const { status, out } = await run(widgets(), '--json', '--trace', 'trace', '--idle', '50ms')
  expect(JSON.parse(out).scenarios).toMatchObject([{ passed: true, realTime: true, unfiredFaults: [] }])
  expect(status).toBe(0)
  const trace = readFileSync(join(folder, 'trace'), 'utf8')
  expect(trace).toMatch(/"message":"retrying a: (read ECONNRESET|socket hang up)"/)
  expect(trace).not.toMatch(/"actor":"controllers".*"kind":"Placement"/)
})

test('a crash comes between two writes, and the failure has the output and the command', async () => {
  const { run } = workspace([
    crd,
    { crash: { afterWrites: 3 } },
    { apply: widget(1) },
    { expect: { ...widget(1), status: { seeded: true } } },
    { expect: map('a-seed'), within: '100ms' },
  ])
  const { status, out } = await run(widgets('early-status'), '--idle', '50ms')
  expect(status).toBe(1)
  expect(out).toMatch(/step 5 failed[^]*Last output of the operator:[^]*listed 1 widgets/)
  expect(out).toMatch(/Reproduce with: .* --exec '.*plain.mjs early-status' --idle 50ms/)
})

test("the manual's story passes", async () => {
  const { run, folder } = workspace()
  cpSync('docs/examples/any-operator.yaml', join(folder, 'story.yaml'))
  cpSync(crd.apply, join(folder, 'crds/widgets.yaml'))
  expect(await run(widgets(), '--idle', '20ms')).toMatchObject({ status: 0 })
})

test('polling is not work, and a poller is idle only once it has looked', async () => {
  const { run } = workspace([{ apply: map('ping') }, { expectQuiet: '100ms' }, { expect: map('pong') }])
  expect(await run(poller, '--idle', '5ms')).toMatchObject({ status: 0 })
})

test('an operator that dies is a failure, with harmless output that keeps secrets', async () => {
  const secret = { ...map('key'), kind: 'Secret', stringData: { key: 'hunter2hunter2' } }
  const { run, folder } = workspace([{ apply: [secret, map('die')] }, { expect: map('never') }])
  const { status, out } = await run(poller, '--report', 'run.html')
  expect(status).toBe(1)
  expect(out).toContain('invariant does-not-throw is broken\noperator: it exited with status 3\n')
  for (const text of [out, readFileSync(join(folder, 'run.html'), 'utf8')]) {
    expect(text).toContain('fatal: told to die\\u0007, with ')
    expect(text).not.toContain('hunter2')
  }
})

test('nobody waits out a dead leader, and one that exits over its Lease is started again', async () => {
  const { run } = workspace(
    [
      terms(1),
      { crash: 'now', instance: 'leader' },
      terms(2),
      { failRequests: { verb: 'update', kind: 'Lease', status: 500, times: 1 } },
      terms(3),
    ],
    { instances: 2 },
  )
  const { status, out } = await run(elector, '--idle', '50ms')
  expect(status, out).toBe(0)
})

test('an operator that cannot reach the server at its start is started again', async () => {
  const { run } = workspace([
    { failRequests: { verb: 'list', status: 0, times: 1 }, afterRequests: 1 },
    { crash: 'now' },
    { apply: map('ping') },
    { expect: map('pong') },
  ])
  const { out } = await run(poller, '--json', '--idle', '50ms')
  expect(JSON.parse(out).scenarios).toMatchObject([{ passed: true, unfiredFaults: [] }])
})

test("a scenario's account limits the command", async () => {
  const { run } = workspace([{ wait: '0s' }], { serviceAccount: 'default/widgets' })
  const { status, out } = await run(poller)
  expect(status).toBe(1)
  expect(out).toMatch(/system:serviceaccount:default:widgets" cannot list resource "configmaps"/)
})

test('the command gets the simulated clusters, and nothing that leads to another', async () => {
  const { cli, folder } = workspace([{ wait: '0s' }], { clusters: [{ name: 'hub' }, { name: 'eu' }] })
  const env = { KUBERNETES_SERVICE_HOST: '127.0.0.1', KUBECONFIG: 'real.kubeconfig', KEPT: 'yes' }
  const { status, out } = await cli(
    ['run', 'story.yaml', '--exec', 'env > env; cp "$KUBECONFIG" config'],
    env,
  )
  expect([status, out]).toEqual([
    1,
    expect.stringContaining('before the first step, operator: it exited with status 0, and never connected'),
  ])
  const seen = readFileSync(join(folder, 'env'), 'utf8')
  expect(seen).toContain('KEPT=yes')
  expect(seen).not.toMatch(/KUBERNETES_|real\.kubeconfig/)
  const { clusters } = JSON.parse(readFileSync(join(folder, 'config'), 'utf8'))
  expect(clusters.map(({ cluster }) => new URL(cluster.server).hostname)).toEqual(['127.0.0.1', '127.0.0.1'])
})

test('a command that never connects is given up', async () => {
  const { status, out } = await workspace([{ wait: '0s' }]).run(
    'sleep 600',
    '--patience',
    '200ms',
    '--idle',
    '50ms',
  )
  expect([status, out]).toEqual([1, expect.stringContaining('the operator never connected')])
})

test.each([
  [['run', '--exec', 'true'], '--exec needs a scenario FILE'],
  [['run', 'story.yaml', '--exec', ' '], 'Expected a command'],
  [['run', 'story.yaml', '--idle', '1s'], '--idle needs --exec'],
  [['run', 'story.yaml', '--exec', 'true', '--patience', 'long'], 'Expected a duration'],
  [['run', 'story.yaml', '--exec', 'true', '--kubeconfig', 'f'], 'cannot be used with'],
  [['fuzz', '--exec', 'true'], '--exec needs a passing scenario FILE'],
  [['fuzz', 'story.yaml', '--exec', 'exit 7'], 'it exited with status 7, and never connected'],
])('%j is refused', async (argv, message) => {
  const { status, err } = await workspace([{ wait: '0s' }]).cli(argv)
  expect([status, err]).toEqual([2, expect.stringContaining(message)])
})
