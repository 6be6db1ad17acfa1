import { callOn, otherBuild, speedUp } from '../comparison.js'
import { cpuMsOf, simulate } from '../large-fleet.js'
import type { Line } from '../line.js'
import { thisBuild } from '../package-under-test.js'

const CLUSTERS = ['hub', 'eu', 'us']
const LEASES = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease' }
const START_MS = Date.UTC(2030, 0, 1)

function idleDayMs(): number {
  const fleet = simulate({ clusters: CLUSTERS.map((name) => ({ name, nodes: 3 })) })
  const cpuMs = cpuMsOf(() => fleet.wait('24h'))
  const fresh = CLUSTERS.flatMap((cluster) => fleet.list(LEASES, { cluster, namespace: 'kube-node-lease' }))
    .map(({ spec }) => Date.parse((spec as { renewTime: string }).renewTime))
    .filter((renewedMs) => START_MS + fleet.elapsedMs() - renewedMs < 11_000)
  if (fresh.length !== 9) throw new Error(`${fresh.length} nodes have a fresh heartbeat, not 9`)
  return cpuMs
}

/** The first day in a process includes the compiler's work. */
export const twoIdleDays = (): number[] => [idleDayMs(), idleDayMs()]

const line: Line = async () => {
  const other = await otherBuild()
  const ours = await callOn<number[]>(thisBuild, import.meta.url, 'twoIdleDays')
  const theirs = await callOn<number[]>(other, import.meta.url, 'twoIdleDays')
  return ['in a new process', 'warmed up'].map((state, day) =>
    speedUp(`An idle day with nine nodes, ${state}`, other, { ours: ours[day]!, theirs: theirs[day]! }, 20),
  )
}

export default line
