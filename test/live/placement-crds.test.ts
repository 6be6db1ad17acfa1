import { afterAll, beforeAll, expect, test } from 'vitest'
import { placementCrds } from '../../core/index.js'
import { simulate } from '../../sim/index.js'
import { untilServed } from './servers/custom-kinds.js'
import { type RawClient, rawClient } from './servers/http-client.js'
import { type RealServers, startRealServers } from './servers/real-servers.js'

const API = 'fleetwright.dev/v1alpha1'
const CRDS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions'
const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }
const STRICT = '?fieldValidation=Strict'

let real: RealServers
let client: RawClient

async function send(method: string, path: string, body?: unknown, accept?: string) {
  const response = await client.request(method, path, { body, accept })
  expect(response.status, JSON.stringify(response.body).slice(0, 1000)).toBeLessThan(300)
  expect(response.warnings.filter((warning) => !warning.includes('finalizer'))).toEqual([])
  return response.body
}

const pathOf = ({ kind, metadata: { namespace } }) =>
  `/apis/${API}${namespace ? `/namespaces/${namespace}` : ''}/${kind.toLowerCase()}s`

/** Stores an object of the simulator, its status included, and reads it back. */
async function store(object) {
  const { apiVersion, kind, metadata, spec, status } = object
  const { name, namespace } = metadata
  const path = pathOf(object)
  const created = await send('POST', path + STRICT, { apiVersion, kind, metadata: { name, namespace }, spec })
  if (status) await send('PUT', `${path}/${name}/status${STRICT}`, { ...created, status })
  return send('GET', `${path}/${name}`)
}

async function printed(object) {
  const path = `${pathOf(object)}/${object.metadata.name}`
  const table = await send('GET', path, undefined, 'application/json;as=Table;v=v1;g=meta.k8s.io')
  return Object.fromEntries(table.columnDefinitions.map(({ name }, i) => [name, table.rows[0].cells[i]]))
}

beforeAll(async () => {
  real = await startRealServers(['hub'])
  client = rawClient(real.servers[0])
  for (const crd of placementCrds) await send('POST', CRDS + STRICT, crd)
  await untilServed(client, placementCrds)
})

afterAll(async () => {
  client?.close()
  await real?.stop()
})

test.each(['Placement', 'ClusterPlacement'])('a %s and its snapshot are stored and printed', async (kind) => {
  const fleet = simulate({ clusters: ['hub', 'eu'] })
  const app = { apiVersion: API, kind, metadata: { name: 'app' } }
  fleet.apply({ ...CONFIG_MAP, metadata: { name: 'flags' }, data: { dark: 'on' } })
  fleet.apply({ ...app, spec: { resourceSelectors: [{ ...CONFIG_MAP, name: 'flags' }] } })
  fleet.settle()
  const placement = fleet.get(app)
  const [part] = fleet.list({ apiVersion: API, kind: `${kind}Snapshot` })

  expect((await store(placement)).status).toEqual(placement.status)
  expect(await printed(placement)).toMatchObject({
    Name: 'app',
    Revision: 0,
    Pinned: null,
    Matched: 'True',
    Members: '1/1',
    Synced: 'True',
    Reason: 'Synced',
  })
  const stored = await store(part)
  expect(stored.spec).toEqual(part.spec)
  expect(await printed(part)).toMatchObject({
    Owner: 'app',
    Revision: 0,
    Part: 0,
    Parts: 1,
    Hash: part.spec.hash,
  })

  const body = { ...stored, spec: { ...stored.spec, resources: [] } }
  const edit = await client.request('PUT', `${pathOf(part)}/${part.metadata.name}`, { body })
  expect(edit).toMatchObject({ status: 422, body: { message: expect.stringContaining('cannot be changed') } })
})

test('the status of 1,000 failing members is stored whole', async () => {
  const members = Array.from({ length: 1000 }, (_, i) => `member-${i}`.padEnd(63, 'x'))
  const fleet = simulate({ clusters: ['hub', ...members] })
  const app = { apiVersion: API, kind: 'Placement', metadata: { name: 'failing' } }
  // Each member's message quotes this path, and a server stores each `<` as six bytes.
  const patch = [{ op: 'remove', path: `/data/${'<'.repeat(2000)}` }]
  fleet.apply({ ...CONFIG_MAP, metadata: { name: 'f' } })
  fleet.apply({
    ...app,
    spec: { resourceSelectors: [CONFIG_MAP], overrides: [{ target: CONFIG_MAP, patch }] },
  })
  fleet.settle()
  const placement = fleet.get(app)
  expect(placement.status.clusters.filter(({ state }) => state === 'Failed')).toHaveLength(1000)
  expect(placement.status.clusters[0].message).toContain('<<<')

  expect((await store(placement)).status).toEqual(placement.status)
  expect(await printed(placement)).toMatchObject({ Synced: 'False', Reason: 'OverrideFailed' })
})
