import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { describe, expect, test, vi } from 'vitest'
import { runScenarioFile } from '../../adapters/scenarios/run-file.js'
import { loadConfig } from '../../adapters/operator/config.js'
import type { KubeObject } from '../../core/index.js'
import { isWrite } from '../../core/programs/wire.js'
import { Store } from '../../sim/apiserver/storage/store.js'
import type { Simulation } from '../../sim/world/simulation.js'
import { addressOf, CLUSTERS, emptyFleet, PLACEMENT, settle, write } from './stored-fleet.js'
import { config, placement } from './stored-sources.js'

const FIXTURES = fileURLToPath(new URL('fixtures', import.meta.url))
const MEMBERS = ['eu', 'us']
const readJson = (file: string | URL) => JSON.parse(readFileSync(file, 'utf8'))
const stored = (release: string, cluster: string): KubeObject[] =>
  readJson(join(FIXTURES, release, `${cluster}.json`))
const find = ({ clusters }: Simulation, cluster: string, object: KubeObject) =>
  clusters.server(cluster).handle({ verb: 'get', ...addressOf(object) })

/** As from a backup of etcd: the API alone would give the object a new uid and new field owners. */
function restore(simulation: Simulation, cluster: string, object: KubeObject) {
  const original = Store.prototype.write
  const spy = vi.spyOn(Store.prototype, 'write').mockImplementationOnce(function (
    this: Store,
    table,
    namespace,
    name,
    after,
  ) {
    // No store holds a version from its own future.
    const metadata = { ...object.metadata, resourceVersion: after!.metadata.resourceVersion }
    return original.call(this, table, namespace, name, structuredClone({ ...object, metadata }))
  })
  try {
    const { uid, resourceVersion, managedFields, ...metadata } = object.metadata
    write(simulation, cluster, { ...object, metadata })
  } finally {
    spy.mockRestore()
  }
  const { resourceVersion, ...metadata } = object.metadata
  expect(find(simulation, cluster, object).body).toMatchObject({ ...object, metadata })
}

/** Starts today's controller on a release's objects, and notes its writes. */
function upgrade(release: string) {
  const simulation = emptyFleet(2, Date.UTC(2031, 0, 1))
  for (const { name } of CLUSTERS) {
    const objects = stored(release, name).sort(
      (a, b) => Number(b.kind === 'Namespace') - Number(a.kind === 'Namespace'),
    )
    for (const object of objects) restore(simulation, name, object)
  }
  const writes: string[] = []
  simulation.clusters.observe(({ actor, cluster, request }) => {
    if (actor !== 'controllers' || !isWrite(request) || request.kind === 'Event') return
    const isHubStatus = cluster === 'hub' && 'subresource' in request && request.subresource === 'status'
    if (!isHubStatus) writes.push(`${cluster}: ${request.verb} ${request.kind}`)
  })
  simulation.stage.start()
  settle(simulation)
  return { simulation, writes }
}

test('this release has fixtures', () => {
  expect(readdirSync(FIXTURES)).toContain(readJson(new URL('../../package.json', import.meta.url)).version)
})

describe.each(readdirSync(FIXTURES))('release %s', (release) => {
  const folder = join(FIXTURES, release)
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'token', namespace: 'shop' } }

  test.each(readdirSync(folder).filter((name) => name.startsWith('scenario')))('its %s passes', (name) => {
    const services = { createBucket: () => 'bucket' }
    expect(runScenarioFile(join(folder, name), { services }).failure).toBeUndefined()
  })

  test('its configurations mean the same', () => {
    expect(loadConfig('config-in-cluster.yaml', folder)).toMatchObject({ right: { hub: { name: 'hub' } } })
    expect(loadConfig('config.yaml', folder, ['placement'])).toMatchObject({
      right: {
        kubeconfig: join(folder, 'fleet.kubeconfig'),
        hub: { name: 'hub', context: 'hub-admin' },
        members: [{ name: 'eu', context: 'eu-admin', labels: { region: 'eu' } }, { name: 'us' }],
        lease: { namespace: 'operators', name: 'fleet' },
        limits: {
          requestTimeoutMs: 15_000,
          watchTimeoutMs: 300_000,
          serviceTimeoutMs: 500,
          stopTimeoutMs: 90_000,
          concurrency: 7,
        },
      },
    })
  })

  test('an upgrade rewrites no copy, takes no snapshot and deletes nothing', () => {
    const { simulation, writes } = upgrade(release)
    const hasFleetMembers = stored(release, 'hub').some(({ kind }) => kind === 'FleetMember')
    expect(writes).toEqual(hasFleetMembers ? [] : MEMBERS.map(() => 'hub: create FleetMember'))
    for (const { name } of CLUSTERS) {
      for (const object of stored(release, name)) {
        expect(find(simulation, name, object).body).toMatchObject({ metadata: { uid: object.metadata.uid } })
      }
    }
  })

  test('its older revision can be rolled back to', () => {
    const { simulation, writes } = upgrade(release)
    const revisions = stored(release, 'hub')
      .filter(({ kind, metadata }) => kind === 'Placement' && metadata.name === 'shop')
      .map(({ status }) => (status as { revision: number }).revision)
    write(simulation, 'hub', { ...PLACEMENT, spec: { revision: revisions[0]! - 1 } }, 'merge')
    settle(simulation)
    for (const member of MEMBERS) {
      expect(find(simulation, member, secret).body).toMatchObject({ data: { token: btoa('first') } })
    }
    expect(writes).toContain('eu: patch Secret')
  })

  test('its copies are still owned, and go with their Placement', () => {
    const { simulation } = upgrade(release)
    simulation.clusters.server('hub').handle({ verb: 'delete', ...addressOf(PLACEMENT) })
    settle(simulation)
    for (const member of MEMBERS) expect(find(simulation, member, secret).status).toBe(404)
  })
})

describe.each(readdirSync(FIXTURES).filter((release) => release !== '0.1.0'))('release %s', (release) => {
  const dataOf = (simulation, name) =>
    MEMBERS.map((member) => find(simulation, member, config(name)).body.data)

  test('its rollout goes on once it is approved, and its suspension ends', () => {
    const { simulation } = upgrade(release)
    expect(dataOf(simulation, 'staged')).toMatchObject([{ release: 'second' }, { release: 'first' }])
    expect(dataOf(simulation, 'held')).toEqual([{ release: 'first' }, { release: 'second' }])
    write(simulation, 'hub', placement('staged', { rollout: { approved: { prod: 1 } } }), 'merge')
    write(simulation, 'hub', placement('held', { suspend: null }), 'merge')
    settle(simulation)
    expect(dataOf(simulation, 'staged')).toEqual(MEMBERS.map((where) => ({ release: 'second', where })))
    expect(dataOf(simulation, 'held')).toEqual([{ release: 'second' }, { release: 'second' }])
  })

  test('its cordon holds, its dependencies and wrapped objects go, and its kept copy stays', () => {
    const { simulation } = upgrade(release)
    const statuses = (object) => MEMBERS.map((member) => find(simulation, member, object).status)
    const brought = [config('settings'), config('wrapped')]
    expect(brought.flatMap(statuses)).toEqual([200, 200, 200, 200])
    for (const object of [config('new'), placement('new', {})]) write(simulation, 'hub', object)
    const team = { ...PLACEMENT, kind: 'ClusterPlacement', metadata: { name: 'team' } }
    for (const object of [placement('wide', {}), team])
      expect(simulation.clusters.server('hub').handle({ verb: 'delete', ...addressOf(object) }).status).toBe(
        200,
      )
    settle(simulation)
    expect(statuses(config('new'))).toEqual([200, 404])
    expect(brought.flatMap(statuses)).toEqual([404, 404, 404, 404])
    expect(statuses({ ...config('kept'), metadata: { name: 'kept', namespace: 'team' } })).toEqual([200, 200])
  })
})
