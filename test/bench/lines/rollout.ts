import { execFile } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { findProgram } from '../../live/servers/programs.js'
import type { Line } from '../line.js'
import {
  applyTo,
  checkCopies,
  MEMBERS,
  namespaceNamed,
  placeUntilSynced,
  type RealFleet,
  withRealFleet,
} from '../real-fleet.js'
import { bestOf, elapsedMs, rounded } from '../stopwatch.js'

const ROUNDS = 3
const AFTERWARDS_MS = 10_000
const WRITE_COUNTER =
  /^apiserver_request_total\{.*\bresource="configmaps".*verb="(?:APPLY|POST|PUT|PATCH|DELETE)".*\} (\S+)$/gm

const objects = Array.from({ length: 300 }, (_, index) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: `settings-${index}` },
  data: Object.fromEntries(
    Array.from({ length: 10 }, (_, key) => [`key-${key}`, `${index}`.padEnd(40, 'x')]),
  ),
}))

/** By the members' own counters, which include writes that failed or changed nothing. */
async function writesSoFar({ members }: RealFleet): Promise<number> {
  const pages = await Promise.all(
    members.map((member) => member.request('GET', '/metrics', { accept: 'text/plain' })),
  )
  return pages
    .flatMap(({ body }) => [...String(body).matchAll(WRITE_COUNTER)])
    .reduce((sum, [, count]) => sum + Number(count), 0)
}

async function throughStart(fleet: RealFleet, namespace: string) {
  await applyTo(fleet.hub, namespaceNamed(namespace))
  for (const object of objects) await applyTo(fleet.hub, object, namespace)
  const before = await writesSoFar(fleet)
  const tookMs = await elapsedMs(() => placeUntilSynced(fleet.hub, objects, namespace))
  const synced = await writesSoFar(fleet)
  for (const member of fleet.members) await checkCopies(member, objects, namespace)
  await sleep(AFTERWARDS_MS)
  return { tookMs, writes: synced - before, laterWrites: (await writesSoFar(fleet)) - synced }
}

async function kubectlMs(kubectl: string, { kubeconfig, members }: RealFleet, namespace: string) {
  const folder = dirname(kubeconfig)
  const file = join(folder, 'objects.json')
  writeFileSync(file, JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects }))
  for (const member of members) await applyTo(member, namespaceNamed(namespace))
  const flags = [
    `--kubeconfig=${kubeconfig}`,
    `--cache-dir=${join(folder, 'cache')}`,
    `--namespace=${namespace}`,
  ]
  const tookMs = await elapsedMs(async () => {
    for (const context of MEMBERS)
      await promisify(execFile)(kubectl, [
        ...flags,
        `--context=${context}`,
        'apply',
        '--server-side',
        '-f',
        file,
      ])
  })
  for (const member of members) await checkCopies(member, objects, namespace)
  return tookMs
}

const line: Line = async () => {
  const program = findProgram('kubectl')
  const copies = ROUNDS * MEMBERS.length * objects.length
  let [writes, laterWrites] = [0, 0]
  const { start, kubectl } = await withRealFleet((fleet) =>
    bestOf(ROUNDS, {
      async start(round) {
        const rollout = await throughStart(fleet, `placed-${round}`)
        writes += rollout.writes
        laterWrites += rollout.laterWrites
        return rollout.tookMs
      },
      kubectl: (round) => kubectlMs(program, fleet, `applied-${round}`),
    }),
  )
  return [
    {
      work: '300 objects to two real members, through `start`',
      measured: `${rounded(start)} ms`,
      baseline: `\`kubectl apply --server-side\`: ${rounded(kubectl)} ms`,
      result: `${rounded(kubectl / start)} times faster`,
      target: 'above 1',
      met: start < kubectl,
    },
    {
      work: `Writes to the members in ${ROUNDS} such rollouts`,
      measured: `${writes} writes`,
      baseline: `${copies} copies`,
      result: `${laterWrites} writes afterwards`,
      target: 'one a copy, then none',
      met: writes === copies && laterWrites === 0,
    },
  ]
}

export default line
