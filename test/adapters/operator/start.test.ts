import { execFileSync } from 'node:child_process'
import { KubeConfig } from '@kubernetes/client-node'
import { attempt, call, type Controller, create, log } from 'fleetwright'
import { expect, it, onTestFinished } from 'vitest'
import { serveEndpoints } from '../../../adapters/operator/endpoints.js'
import { eventually, LEASE, servedFleet } from './served-fleet.js'
import { builtPackage } from '../../built-package.js'

const bare = {
  version: 1,
  hub: { context: 'hub' },
  members: [],
  lease: { namespace: 'default' },
  listen: '127.0.0.1:0',
} as const

const onMaps = (reconcile: Controller['reconcile']): Controller => ({
  name: 'mine',
  watches: [{ apiVersion: 'v1', kind: 'ConfigMap', labelSelector: 'placed' }],
  reconcile,
})

it("hands over to a ready standby without deleting anything, on the user's own KubeConfig", async () => {
  const fleet = await servedFleet('east', 'west')
  const kubeconfig = new KubeConfig()
  kubeconfig.loadFromString(fleet.served.kubeconfig)
  kubeconfig.setCurrentContext('west')
  const config = {
    ...bare,
    members: ['east', 'west'].map((context) => ({ context, labels: { env: 'prod' } })),
  }
  await fleet.addMap('a')
  await fleet.place()
  const first = await fleet.start({ config, kubeconfig })
  await eventually(() => fleet.names('west')).toEqual(['a'])
  const second = await fleet.start({ config, kubeconfig })
  await eventually(() => second.page('/readyz')).toBe('200 standby')
  expect(await first.page('/readyz')).toBe('200 leader')
  expect(await second.page('/metrics')).toContain('fleetwright_leader 0')
  const synced = 'fleetwright_placements{condition="Synced",status="True"}'
  await eventually(() => first.page('/metrics')).toContain(`${synced} 1`)
  expect(await second.page('/metrics')).not.toContain('fleetwright_placements{')

  await first.stop()
  expect((await fleet.ask('hub', LEASE)).spec.holderIdentity).not.toBe(
    JSON.parse(first.log().split('\n')[0]!).instance,
  )
  await fleet.addMap('b')
  for (const member of ['east', 'west']) await eventually(() => fleet.names(member)).toEqual(['a', 'b'])
  const metrics = await second.page('/metrics')
  expect(metrics).toContain('fleetwright_leader 1')
  expect(metrics).toContain('fleetwright_cluster_reachable{cluster="east"} 1')
  expect(metrics).toContain('fleetwright_requests_total{cluster="east"')
  expect(metrics).not.toContain('verb="delete"')
  expect(kubeconfig.getCurrentContext()).toBe('west')

  expect(metrics).toContain('fleetwright_placements{condition="Matched",status="True"} 1')
  await fleet.ask(
    'hub',
    '/apis/fleetwright.dev/v1alpha1/namespaces/default/placements/maps',
    undefined,
    'DELETE',
  )
  await eventually(() => second.page('/metrics')).toContain('{condition="Matched",status="True"} 0')
})

it("says that the Lease's namespace and the CRDs are missing, and recovers", async () => {
  const fleet = await servedFleet()
  const crd = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions/placements.fleetwright.dev'
  await fleet.ask('hub', crd, undefined, 'DELETE')
  await eventually(async () => (await fleet.ask('hub', crd)).code).toBe(404)
  const running = await fleet.start({ config: { ...bare, lease: { namespace: 'ops' } } })
  await eventually(() => running.page('/readyz')).toMatch(/^503 the hub has no namespace ops/)
  await eventually(running.log).toContain('lacks the CRDs of Placement')
  expect(await running.page('/healthz')).toBe('200 ok')
  expect(await running.page('/other')).toMatch(/^404/)
  await fleet.ask('hub', '/api/v1/namespaces', { metadata: { name: 'ops' } })
  await fleet.place()
  await eventually(() => running.page('/readyz')).toBe('200 leader')
})

it('answers every service call, whatever its handler does', async () => {
  const fleet = await servedFleet()
  await fleet.addMap('a')
  let aborted = false
  const running = await fleet.start({
    config: { ...bare, controllers: ['mine'], limits: { serviceTimeout: '50ms' } },
    controllers: [
      onMaps(function* () {
        for (const service of ['double', 'reject', 'hang', 'constructor']) {
          const result = yield* attempt(call(service, 21))
          yield* log('info', `${service}: ${String('right' in result ? result.right : result.left.message)}`)
        }
      }),
    ],
    services: {
      double: (input) => Promise.resolve(Number(input) * 2),
      reject: () => Promise.reject(new Error('out of stock')),
      hang: (_, { signal }) => new Promise(() => signal.addEventListener('abort', () => (aborted = true))),
    },
  })
  await eventually(running.log).toMatch(
    /double: 42.*reject: out of stock.*hang: no answer within 50 ms.*unknown service/s,
  )
  expect(aborted).toBe(true)
})

it('stops even though a reconcile never ends', async () => {
  const fleet = await servedFleet()
  await fleet.addMap('a')
  let called = false
  const running = await fleet.start({
    config: { ...bare, controllers: ['mine'], limits: { serviceTimeout: '1h', stopTimeout: '50ms' } },
    controllers: [onMaps(() => call('hang'))],
    services: { hang: () => new Promise(() => (called = true)) },
  })
  await eventually(() => called).toBe(true)
  await running.stop()
  expect(running.log()).toContain('work under way')
  expect(running.leads()).toBe(false)
})

it('hides what a server says about a Secret that it refuses', async () => {
  const fleet = await servedFleet()
  await fleet.addMap('a')
  const metadata = { name: 's', namespace: 'default', labels: { copy: 'open sesame' } }
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata, stringData: { key: 'open sesame' } }
  expect((await fleet.ask('hub', '/api/v1/namespaces/default/secrets', secret)).message).toContain('sesame')
  const running = await fleet.start({
    config: { ...bare, controllers: ['mine'] },
    controllers: [
      onMaps(function* () {
        yield* create(secret)
      }),
    ],
    logLevel: 'debug',
  })
  await eventually(running.log).toContain('may quote a Secret')
  expect(running.log()).not.toContain('sesame')
})

it('rejects bad options, a bad configuration and a port that is taken', async () => {
  const fleet = await servedFleet()
  await expect(fleet.start({ config: bare, logLevel: 'loud' as never })).rejects.toThrow('start: logLevel')
  await expect(fleet.start({ config: { ...bare, controllers: ['x'] } })).rejects.toThrow('controllers[0]')
  const { host, port } = new URL(fleet.served.url)
  await expect(fleet.start({ config: bare, listen: host })).rejects.toThrow('the port is taken')
  const moved = await serveEndpoints({ host: '127.0.0.1', port: Number(port) }, true, () =>
    Promise.resolve(undefined),
  )
  onTestFinished(moved.close)
  expect(new URL(moved.url).port).not.toBe(port)
})

it('does not load the Kubernetes client with fleetwright/node', () => {
  const hook = `export function resolve(name, context, next) {
    if (/client-node|^pino$|prom-client/.test(name)) throw new Error('loaded ' + name)
    return next(name, context)
  }`
  const script = `(await import('node:module')).register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)})
    console.log(typeof (await import('./adapters/index.js')).start)`
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: builtPackage(),
  })
  expect(String(output)).toBe('function\n')
})

it("logs a server's warning once, however many requests earn it", async () => {
  const fleet = await servedFleet()
  for (const name of ['a', 'b', 'c']) await fleet.addMap(name)
  const running = await fleet.start({
    config: { ...bare, controllers: ['mine'] },
    controllers: [
      onMaps(function* ({ name, namespace }) {
        const spec = { ports: [{ port: 80 }], externalName: 'example.com' }
        yield* create({ apiVersion: 'v1', kind: 'Service', metadata: { name, namespace }, spec })
        yield* log('info', `made ${name}`)
      }),
    ],
  })
  await eventually(() => running.log().match(/made [abc]/g)?.length).toBe(3)
  const warnings = running
    .log()
    .split('\n')
    .filter((line) => line.includes('spec.externalName is ignored'))
  expect(warnings.map((line) => JSON.parse(line))).toMatchObject([
    { level: 'warn', msg: expect.stringContaining('hub warns about create Service default/') },
  ])
})
