import { setTimeout as sleep } from 'node:timers/promises'
import type { KubeObject } from '../../core/objects/object.js'
import { untilServed } from '../live/servers/custom-kinds.js'
import { type RawClient, rawClient } from '../live/servers/http-client.js'
import { startRealServers } from '../live/servers/real-servers.js'
import { builtCore, builtNode } from './package-under-test.js'

export const MEMBERS = ['eu', 'us']
const LEAD_LIMIT_MS = 90_000

export const namespaceNamed = (name: string) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })

export const placementOf = (namespace: string, objects: readonly KubeObject[]) => ({
  apiVersion: 'fleetwright.dev/v1alpha1',
  kind: 'Placement',
  metadata: { name: 'all', namespace },
  spec: {
    resourceSelectors: [
      ...new Map(objects.map(({ apiVersion, kind }) => [kind, { apiVersion, kind }])).values(),
    ],
  },
})

/** Holds for the kinds that are measured, whose plurals are regular. */
function collectionPath({ apiVersion, kind }: KubeObject, namespace?: string): string {
  const scope = namespace ? `/namespaces/${namespace}` : ''
  return `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}${scope}/${kind.toLowerCase()}s`
}

export async function applyTo(client: RawClient, object: KubeObject, namespace?: string): Promise<void> {
  const path = `${collectionPath(object, namespace)}/${object.metadata.name}?fieldManager=bench`
  const contentType = 'application/apply-patch+yaml'
  const { status, body } = await client.request('PATCH', path, { body: object, contentType })
  if (status >= 300) throw new Error(`apply ${path}: ${JSON.stringify(body)}`)
}

/** Throws unless the cluster has as many of each kind as there are among the objects. */
export async function checkCopies(client: RawClient, objects: readonly KubeObject[], namespace: string) {
  for (const [kind, sample] of new Map(objects.map((object) => [object.kind, object]))) {
    const { body } = await client.request('GET', collectionPath(sample, namespace))
    const { length } = (body as { items: unknown[] }).items
    if (length !== objects.filter((object) => object.kind === kind).length)
      throw new Error(`a member has ${length} of kind ${kind} in ${namespace}`)
  }
}

/** A watch tells the moment that it is synced, so no polling or wait for quiet is timed. */
export async function placeUntilSynced(hub: RawClient, objects: readonly KubeObject[], namespace: string) {
  const placement = placementOf(namespace, objects)
  await applyTo(hub, placement, namespace)
  const path = `${collectionPath(placement, namespace)}?watch=1&resourceVersion=0&timeoutSeconds=120`
  for await (const event of hub.stream(path)) {
    const { object } = event as { object: { status?: { conditions?: { type: string; status: string }[] } } }
    if (object.status?.conditions?.some(({ type, status }) => type === 'Synced' && status === 'True')) return
  }
  throw new Error(`the Placement in ${namespace} did not sync`)
}

export interface RealFleet {
  readonly hub: RawClient
  readonly members: readonly RawClient[]
  readonly kubeconfig: string
}

/** Lends a hub and two members on real API servers, with `start` leading. */
export async function withRealFleet<A>(use: (fleet: RealFleet) => Promise<A>): Promise<A> {
  const [{ placementCrds }, { start }] = await Promise.all([builtCore(), builtNode()])
  const { servers, kubeconfig, stop } = await startRealServers(['hub', ...MEMBERS])
  const [hub, ...members] = servers.map(rawClient) as [RawClient, ...RawClient[]]
  let running: Awaited<ReturnType<typeof start>> | undefined
  try {
    for (const object of [namespaceNamed('fleetwright-system'), ...placementCrds]) await applyTo(hub, object)
    await untilServed(hub, placementCrds)
    running = await start({
      config: { version: 1, hub: { context: 'hub' }, members: MEMBERS.map((context) => ({ context })) },
      kubeconfig,
      listen: '127.0.0.1:0',
      logLevel: 'error',
    })
    for (const deadlineMs = Date.now() + LEAD_LIMIT_MS; !running.leads(); await sleep(100))
      if (Date.now() > deadlineMs) throw new Error('start did not come to lead')
    return await use({ hub, members, kubeconfig })
  } finally {
    await running?.stop()
    for (const client of [hub, ...members]) client.close()
    await stop()
  }
}
