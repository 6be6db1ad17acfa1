import type { ResourceRequest } from '../../../core/programs/wire.js'
import { rawClient } from '../../live/servers/http-client.js'
import { startRealServers } from '../../live/servers/real-servers.js'
import type { Line } from '../line.js'
import { thisBuild } from '../package-under-test.js'
import { bodyOf, configMap, edited, perSecond, rateOver, rateSince } from '../request-cycle.js'

const TARGET_RATIO = 150
const ROUNDS = 5
const SIMULATED_CYCLES = 20_000
const REAL_CYCLES = 100

/** Gives a function that plays one round in process and returns its requests a second. */
async function simulatedRounds(): Promise<() => number> {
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

const line: Line = async () => {
  const simulatedRound = await simulatedRounds()
  const { servers, stop } = await startRealServers(['hub'])
  let [simulated, real] = [0, 0]
  try {
    for (let round = 0; round < ROUNDS; round++) {
      simulated = Math.max(simulated, simulatedRound())
      real = Math.max(real, await rateOver(rawClient(servers[0]!), REAL_CYCLES))
    }
  } finally {
    await stop()
  }
  return [
    {
      work: 'Requests to the simulated server, as calls in process',
      measured: perSecond(simulated),
      baseline: `kube-apiserver over HTTPS: ${perSecond(real)}`,
      result: `${(simulated / real).toFixed(0)} times its rate`,
      target: `at least ${TARGET_RATIO} times`,
      met: simulated >= TARGET_RATIO * real,
    },
  ]
}

export default line
