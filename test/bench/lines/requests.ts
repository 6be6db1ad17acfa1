import type { ResourceRequest } from '../../../core/programs/wire.js'
import { rawClient } from '../../live/servers/http-client.js'
import { type RealServer, startRealServers } from '../../live/servers/real-servers.js'
import type { Line } from '../line.js'
import { thisBuild } from '../package-under-test.js'

const TARGET_RATIO = 150
const ROUNDS = 5
const SIMULATED_CYCLES = 20_000
const REAL_CYCLES = 100
const REQUESTS_PER_CYCLE = 4

const data = Object.fromEntries(
  Array.from({ length: 10 }, (_, index) => [`key-${index}`, `${index}`.repeat(40)]),
)
const configMap = (name: string) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data })
type ConfigMap = ReturnType<typeof configMap>
const edited = (read: ConfigMap) => ({ ...read, data: { ...read.data, 'key-0': 'x'.repeat(40) } })

function bodyOf({ status, body }: { status: number; body: unknown }): ConfigMap {
  if (status >= 300) throw new Error(`a request failed: ${JSON.stringify(body)}`)
  return body as ConfigMap
}

const rateSince = (startMs: number, cycles: number) =>
  (cycles * REQUESTS_PER_CYCLE * 1000) / (performance.now() - startMs)

/** Gives a function that plays one round in process and returns its requests a second. */
export async function simulatedRounds(): Promise<() => number> {
  const { createApiServer }: typeof import('../../../sim/apiserver/server.js') =
    await thisBuild.load('sim/apiserver/server.js')
  const { seededRandom }: typeof import('../../../sim/world/random.js') =
    await thisBuild.load('sim/world/random.js')
  const server = createApiServer({ now: Date.now, random: seededRandom(1) })
  const send = (verb: ResourceRequest['verb'], name?: string, body?: unknown) =>
    bodyOf(server.handle({ verb, apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default', name, body }))
  return () => {
    const startMs = performance.now()
    for (let cycle = 0; cycle < SIMULATED_CYCLES; cycle++) {
      const name = `settings-${cycle}`
      send('create', undefined, configMap(name))
      send('update', name, edited(send('get', name)))
      send('delete', name)
    }
    return rateSince(startMs, SIMULATED_CYCLES)
  }
}

async function realRound(server: RealServer): Promise<number> {
  const client = rawClient(server)
  const send = async (method: string, path: string, body?: unknown) =>
    bodyOf(await client.request(method, `/api/v1/namespaces/default/configmaps${path}`, { body }))
  try {
    // Opens the connection, so that the handshake is not timed.
    await send('GET', '')
    const startMs = performance.now()
    for (let cycle = 0; cycle < REAL_CYCLES; cycle++) {
      const name = `settings-${cycle}`
      await send('POST', '', configMap(name))
      await send('PUT', `/${name}`, edited(await send('GET', `/${name}`)))
      await send('DELETE', `/${name}`)
    }
    return rateSince(startMs, REAL_CYCLES)
  } finally {
    client.close()
  }
}

const perSecond = (rate: number) => `${Math.round(rate).toLocaleString('en-US')} requests/s`

const line: Line = async () => {
  const simulatedRound = await simulatedRounds()
  const { servers, stop } = await startRealServers(['hub'])
  let [simulated, real] = [0, 0]
  try {
    for (let round = 0; round < ROUNDS; round++) {
      simulated = Math.max(simulated, simulatedRound())
      real = Math.max(real, await realRound(servers[0]!))
    }
  } finally {
    await stop()
  }
  return [
    {
      work: `Create, get, update and delete a ConfigMap in process (best of ${ROUNDS})`,
      measured: perSecond(simulated),
      baseline: `kube-apiserver: ${perSecond(real)}`,
      result: `${(simulated / real).toFixed(0)} times its rate`,
      target: `at least ${TARGET_RATIO} times`,
      met: simulated >= TARGET_RATIO * real,
    },
  ]
}

export default line
