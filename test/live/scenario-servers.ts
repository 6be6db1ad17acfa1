import { readFileSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { runScenarioFileOnClusters } from '../../adapters/scenarios/run-file.js'
import { ClusterClient } from '../../adapters/kubernetes/cluster-client.js'
import { accessFromFile } from '../../adapters/kubernetes/access/kubeconfig.js'
import type { Kind, KubeObject } from '../../core/objects/object.js'
import { succeeded } from '../../core/programs/wire.js'
import type { RealServers } from './servers/real-servers.js'

/** A server makes these for itself, or shows them under a second name. */
const OWN_KINDS = ['Lease', 'IPAddress', 'APIService', 'Endpoints', 'ComponentStatus', 'FlowSchema']

export const isOfScenario = ({ apiVersion, kind, metadata, reportingController }: KubeObject) =>
  !OWN_KINDS.includes(kind) &&
  !(kind === 'Event' && apiVersion === 'v1') &&
  !(kind === 'Event' && metadata.name.startsWith('kubernetes')) &&
  // The server's own allocators sometimes race with a new Service, and say so.
  !(kind === 'Event' && /^(ip|port)allocator-repair-controller$/.test(String(reportingController))) &&
  !(kind === 'CustomResourceDefinition' && metadata.name.endsWith('.fleetwright.dev'))

/** The server's own race: a custom kind's first list starts its watch cache, and is refused until that is filled. */
async function listOnceCached(client: ClusterClient, kind: Kind) {
  for (let looks = 0; ; looks++) {
    const answer = await client.request({ verb: 'list', ...kind })
    const isFilling = answer.status === 429 && JSON.stringify(answer.body).includes('(re)initializing')
    if (!isFilling || looks === 300) return answer
    await sleep(100)
  }
}

async function objectsIn(client: ClusterClient): Promise<KubeObject[]> {
  const kinds = (await client.discovery.everyKind()).filter(({ verbs }) => verbs.includes('list'))
  const lists = kinds.map(async ({ apiVersion, kind }) => {
    const { status, body } = await listOnceCached(client, { apiVersion, kind })
    if (status !== 200 && status !== 404) throw new Error(`list ${kind}: ${JSON.stringify(body)}`)
    return ((body as { items?: KubeObject[] }).items ?? []).map((item) => ({ ...item, apiVersion, kind }))
  })
  return (await Promise.all(lists)).flat().filter(isOfScenario)
}

async function erase(client: ClusterClient, object: KubeObject) {
  const { apiVersion, kind, metadata } = object
  const ref = { apiVersion, kind, name: metadata.name, namespace: metadata.namespace }
  if (metadata.finalizers)
    await client.request({ verb: 'patch', ...ref, body: { metadata: { finalizers: null } } })
  await client.request({
    verb: 'delete',
    ...ref,
    body: { propagationPolicy: 'Background', gracePeriodSeconds: 0 },
  })
  if (kind === 'Namespace') {
    const body = { apiVersion, kind, metadata: { name: metadata.name }, spec: { finalizers: [] } }
    await client.request({ verb: 'update', ...ref, subresource: 'finalize', body })
  }
  for (let looks = 0; succeeded(await client.request({ verb: 'get', ...ref })); looks++) {
    if (looks === 300) throw new Error(`${kind} ${metadata.name} does not go`)
    await sleep(100)
  }
}

/** Lends running servers to one scenario after another, for tests and for timing. */
export async function scenarioServers({ servers, kubeconfig }: RealServers) {
  const clients = await Promise.all(
    servers.map(async ({ name }) => new ClusterClient(await accessFromFile(kubeconfig, name))),
  )
  const initial = new Set(
    (await Promise.all(clients.map(objectsIn))).flat().map(({ metadata }) => metadata.uid),
  )
  const added = async (index: number) =>
    (await objectsIn(clients[index]!)).filter(({ metadata }) => !initial.has(metadata.uid))
  let written = 0

  /** The context `names[i]` reaches server `indexes[i]`. */
  function kubeconfigFor(names: readonly string[], indexes = names.map((_, index) => index)) {
    const contexts = names.map((name, i) => ({
      name,
      context: { cluster: servers[indexes[i]!]!.name, user: 'admin' },
    }))
    const path = `${kubeconfig}-${++written}`
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(kubeconfig, 'utf8')), contexts }), {
      mode: 0o600,
    })
    return path
  }

  async function reset(index: number, objects: readonly KubeObject[]) {
    const isContainer = ({ kind }: KubeObject) => kind === 'Namespace' || kind === 'CustomResourceDefinition'
    for (const batch of [objects.filter((each) => !isContainer(each)), objects.filter(isContainer)])
      await Promise.all(batch.map((object) => erase(clients[index]!, object)))
  }

  return {
    clients,
    added,
    kubeconfigFor,
    reset,
    /** Plays the file, whose clusters are `names`, and then takes away and returns what it left in each. */
    async play(file: string, names: readonly string[]) {
      const result = await runScenarioFileOnClusters(file, { kubeconfig: kubeconfigFor(names) })
      const left = await Promise.all(names.map((_, index) => added(index)))
      await Promise.all(left.map((objects, index) => reset(index, objects)))
      return { result, left }
    },
    close: () => clients.forEach((client) => client.close()),
  }
}
