import { readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { placementCrds } from 'fleetwright'
import { start } from 'fleetwright/node'
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest'
import { kubectlFor } from '../clients/kubectl.js'
import { untilServed } from '../servers/custom-kinds.js'
import { holdConfigMapCreate } from '../servers/held-create.js'
import { rawClient } from '../servers/http-client.js'
import { startRealServers } from '../servers/real-servers.js'

const MAPS = '/api/v1/namespaces/default/configmaps'
const PLACEMENTS = '/apis/fleetwright.dev/v1alpha1/namespaces/default/placements'

let real, hub, east, kubeconfig, kubectl

const eventually = <A>(read: () => A) => expect.poll(read, { timeout: 90_000, interval: 100 })

const complaintOf = (command: string) =>
  kubectl.run(command).then(
    () => '',
    ({ message }) => message,
  )

async function startOn(...contexts: string[]) {
  const lines = []
  const running = await start({
    config: {
      version: 1,
      hub: { context: 'hub' },
      members: contexts.map((context) => ({ context })),
      lease: { namespace: 'default' },
      listen: '127.0.0.1:0',
    },
    kubeconfig,
    log: (line) => lines.push(JSON.parse(line).msg),
  })
  onTestFinished(() => running.stop())
  return { lines, metrics: async () => (await fetch(`${running.url}/metrics`)).text() }
}

async function place(name: string, data = {}) {
  await hub.request('POST', MAPS, { body: { metadata: { name }, data } })
  const spec = { resourceSelectors: [{ apiVersion: 'v1', kind: 'ConfigMap', name }] }
  const body = { apiVersion: 'fleetwright.dev/v1alpha1', kind: 'Placement', metadata: { name }, spec }
  expect((await hub.request('POST', PLACEMENTS, { body })).status).toBe(201)
}

const entryOf = async (placement: string, member: string) =>
  (await hub.request('GET', `${PLACEMENTS}/${placement}`)).body.status?.clusters?.find(
    ({ name }) => name === member,
  )

beforeAll(async () => {
  real = await startRealServers(['hub', 'east'])
  ;[hub, east] = real.servers.map(rawClient)
  const config = JSON.parse(readFileSync(real.kubeconfig, 'utf8'))
  const [ofHub, ofEast] = config.clusters.map(({ cluster }) => cluster)
  const byName = (cluster) => ({
    ...cluster,
    server: cluster.server.replace('127.0.0.1', 'localhost'),
    'tls-server-name': 'kubernetes',
  })
  config.clusters.push(
    { name: 'wrong-ca', cluster: byName({ ...ofHub, server: ofEast.server }) },
    { name: 'hub-again', cluster: byName(ofHub) },
  )
  config.users.push({ name: 'revoked', user: { token: 'revoked' } })
  config.contexts.push(
    { name: 'wrong-ca', context: { cluster: 'wrong-ca', user: 'admin' } },
    { name: 'hub-again', context: { cluster: 'hub-again', user: 'admin' } },
    { name: 'revoked', context: { cluster: 'east', user: 'revoked' } },
  )
  writeFileSync((kubeconfig = join(dirname(real.kubeconfig), 'troubled')), JSON.stringify(config))
  kubectl = kubectlFor(JSON.stringify(config))
  for (const body of placementCrds)
    await hub.request('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', { body })
  await untilServed(hub, placementCrds)
})

afterAll(async () => {
  kubectl?.remove()
  for (const client of [hub, east]) client?.close()
  await real?.stop()
})

it('refuses the hub under another host name', async () => {
  await expect(startOn('hub-again')).rejects.toThrow('"hub-again" is the same cluster as the hub')
})

it('names a wrong CA and a revoked token as kubectl does, in status, log and metrics', async () => {
  // Large enough for a server to compress the list.
  await place('large', { text: 'x'.repeat(300_000) })
  const { lines, metrics } = await startOn('wrong-ca', 'revoked')
  for (const [context, cause, words] of [
    ['wrong-ca', 'tls', /signed by (an )?unknown authority/],
    ['revoked', 'credentials', /Unauthorized/],
  ]) {
    expect(await complaintOf(`--context ${context} get --raw /api`)).toMatch(words)
    await eventually(() => entryOf('large', context)).toMatchObject({
      state: 'Unreachable',
      message: expect.stringMatching(words),
    })
    expect(lines.filter((line) => line.startsWith(`cluster ${context} `))).toEqual([
      expect.stringMatching(words),
    ])
    expect(await metrics()).toContain(`fleetwright_cluster_outage{cluster="${context}",cause="${cause}"} 1`)
  }
})

it('fails only the write that a webhook holds, in the words that kubectl prints', async () => {
  onTestFinished(await holdConfigMapCreate(real.servers[1], 'held'))
  const { lines } = await startOn('east')
  await place('held')
  const complaint = complaintOf('--context east create configmap held')
  await place('free')
  await eventually(() => entryOf('free', 'east')).toMatchObject({ state: 'Synced' })
  const words = 'failed calling webhook "hold.example.com"'
  expect(await complaint).toContain(words)
  await eventually(async () => (await entryOf('held', 'east'))?.message).toContain(words)
  expect(lines.join('\n')).not.toContain('does not answer')
})
