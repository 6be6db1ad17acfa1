import { execFileSync } from 'node:child_process'
import { readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { rawClient } from '../../live/servers/http-client.js'
import { startRealServers } from '../../live/servers/real-servers.js'
import type { Line } from '../line.js'
import { commandPath } from '../package-under-test.js'
import { withServer } from '../served.js'
import { rounded } from '../stopwatch.js'

const TARGET_SPEEDUP = 10
const TARGET_MEMORY_SHARE = 0.5
const ROUNDS = 3
const PROBE_PATH = '/api/v1/namespaces/default'

interface Start {
  readonly elapsedMs: number
  readonly residentMiB: number
}

const residentMiBOf = (processId: number) =>
  Number(execFileSync('ps', ['-o', 'rss=', '-p', String(processId)], { encoding: 'utf8' })) / 1024

async function startSimulated(): Promise<Start> {
  const startMs = performance.now()
  return withServer([commandPath, 'serve'], async (url, processId) => {
    const client = rawClient({ url })
    const { status } = await client.request('GET', PROBE_PATH).finally(client.close)
    if (status !== 200) throw new Error(`serve answered ${status} for ${PROBE_PATH}`)
    return { elapsedMs: performance.now() - startMs, residentMiB: residentMiBOf(processId) }
  })
}

async function startReal(): Promise<Start> {
  const { kubeconfig, stop } = await startRealServers(['hub'])
  try {
    const pidFile = (label: string) => join(dirname(kubeconfig), `${label}.pid`)
    // From etcd's launch, so that making keys and finding ports are not held against the real servers.
    const elapsedMs = Date.now() - statSync(pidFile('etcd')).mtimeMs
    const read = (label: string) => Number(readFileSync(pidFile(label), 'utf8'))
    return { elapsedMs, residentMiB: residentMiBOf(read('etcd')) + residentMiBOf(read('kube-apiserver-hub')) }
  } finally {
    await stop()
  }
}

const leastOf = (starts: readonly Start[]): Start => ({
  elapsedMs: Math.min(...starts.map(({ elapsedMs }) => elapsedMs)),
  residentMiB: Math.min(...starts.map(({ residentMiB }) => residentMiB)),
})

const line: Line = async () => {
  const starts = { simulated: [] as Start[], real: [] as Start[] }
  for (let round = 0; round < ROUNDS; round++) {
    starts.simulated.push(await startSimulated())
    starts.real.push(await startReal())
  }
  const [simulated, real] = [leastOf(starts.simulated), leastOf(starts.real)]
  const speedup = real.elapsedMs / simulated.elapsedMs
  const share = simulated.residentMiB / real.residentMiB
  return [
    {
      work: '`serve`, from launch to first answer',
      measured: `${rounded(simulated.elapsedMs)} ms`,
      baseline: `etcd and kube-apiserver, until ready: ${rounded(real.elapsedMs)} ms`,
      result: `${rounded(speedup)} times sooner`,
      target: `at least ${TARGET_SPEEDUP} times`,
      met: speedup >= TARGET_SPEEDUP,
    },
    {
      work: '`serve`, resident memory at its first answer',
      measured: `${rounded(simulated.residentMiB)} MiB`,
      baseline: `etcd and kube-apiserver: ${rounded(real.residentMiB)} MiB`,
      result: `${rounded(share)} of their memory`,
      target: `at most ${TARGET_MEMORY_SHARE}`,
      met: share <= TARGET_MEMORY_SHARE,
    },
  ]
}

export default line
