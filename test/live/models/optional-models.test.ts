import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { afterAll, beforeAll, test, vi } from 'vitest'
import { accessFromFile } from '../../../adapters/kubernetes/access/kubeconfig.js'
import { ClusterClient } from '../../../adapters/kubernetes/cluster-client.js'
import { MODEL_NAMES } from '../../../sim/models/models.js'
import { runningStatus } from '../../../sim/models/pods/pod-runner.js'
import { endedStatus } from '../../../sim/models/workloads/job/pod-endings.js'
import { createSimulation } from '../../../sim/world/simulation.js'
import { startControllerManager } from '../servers/controller-manager.js'
import { type RealServers, startRealServers } from '../servers/real-servers.js'
import type { Supervisor } from '../servers/supervisor.js'
import { imageOf, KINDS, outline } from './outline.js'
import { stories } from './stories.js'

vi.setConfig({ maxConcurrency: 50 })

const REST_MS = 1200
const STEP_LIMIT_MS = 90_000
const CONTROLLERS = [
  'job,ttl-after-finished,cronjob,daemonset,deployment,replicaset,statefulset,garbagecollector',
  'persistentvolume-binder,pvc-protection,pv-protection,ephemeral-volume',
]

let real: RealServers
let client: ClusterClient
let manager: Supervisor
let playing: Promise<void>
let stopped = false
let realObjects = []

const itemsOf = ({ body }, kind: object) => body.items.map((item) => ({ ...item, ...kind }))

/** What stands in for the kubelets of both sides. Pods run without being bound, so they go as soon as they are deleted. */
function kubeletWrites(objects, nowMs: number) {
  const live = objects.filter(({ kind, status }) => kind === 'Pod' && /Pending|Running/.test(status.phase))
  return live.flatMap((pod) => {
    const { name, namespace, deletionTimestamp } = pod.metadata
    if (!deletionTimestamp && (pod.status.phase === 'Running' || imageOf(pod) === 'app:0')) return []
    const status = deletionTimestamp ? endedStatus(pod, 143, nowMs) : runningStatus(pod, nowMs)
    return { verb: 'update', ...KINDS[0], namespace, name, subresource: 'status', body: { ...pod, status } }
  })
}

async function play() {
  while (!stopped) {
    const lists = KINDS.map(async (kind) => itemsOf(await client.request({ verb: 'list', ...kind }), kind))
    realObjects = (await Promise.all(lists)).flat()
    await Promise.all([
      sleep(400),
      ...kubeletWrites(realObjects, Date.now()).map((each) => client.request(each)),
    ])
  }
}

/** The real outline, once it has stayed the wanted one for a while or time is up. */
async function realAtRest(story: string, wanted: string[], nudge) {
  const deadlineMs = Date.now() + STEP_LIMIT_MS
  for (let [sinceMs, read] = [Infinity, realObjects]; ; await sleep(100)) {
    manager.assertRunning()
    if (read === realObjects && Date.now() <= deadlineMs) continue
    const seen = outline((read = realObjects), story)
    sinceMs = isDeepStrictEqual(seen, wanted) ? Math.min(sinceMs, Date.now()) : Infinity
    if (nudge && sinceMs === Infinity) await client.request(requestsOf(story, nudge, [])[0])
    if (Date.now() - sinceMs >= REST_MS || Date.now() > deadlineMs) return seen
  }
}

const setUp = (story: string) => {
  const labels = story === 'restricted' ? { 'pod-security.kubernetes.io/enforce': story } : {}
  return {
    verb: 'create',
    apiVersion: 'v1',
    kind: 'Namespace',
    body: { metadata: { name: story, labels } },
  } as const
}

const requestsOf = (story: string, step, objects) =>
  step(objects.filter(({ metadata }) => metadata.namespace === story)).map((request) => ({
    ...JSON.parse(JSON.stringify(request).replaceAll('$', story)),
    ...(!/^(Node|PersistentVolume|StorageClass)$/.test(request.kind) && { namespace: story }),
  }))

function requireSuccess({ status, body }) {
  if (status < 200 || status >= 300) throw new Error(`${status}: ${body.message}`)
}

/** The outline after each step. */
function simulatedOutlines(story: string): string[][] {
  const options = { clusters: [{ name: 'hub', models: MODEL_NAMES }], controllers: [], seed: 1 }
  const { stage, clusters, run } = createSimulation(options, Date.now())
  if (/^(when|restricted)/.test(story)) stage.startNodeModels('hub')
  const send = (request) => run(stage.request('hub', request))
  const objects = () => clusters.server('hub').objects()
  send(setUp(story))
  return stories[story].map((step) => {
    requestsOf(story, step, objects()).map(send).forEach(requireSuccess)
    for (let leftMs = step.takesMs ?? 3000; leftMs > 0; leftMs -= 250) {
      run(stage.wait(250))
      kubeletWrites(objects(), clusters.clock.now()).forEach(send)
    }
    return outline(objects(), story)
  })
}

// All at once and beforehand, since it would keep the requests to the real server waiting.
const simulated = new Map(Object.keys(stories).map((story) => [story, simulatedOutlines(story)]))

beforeAll(async () => {
  real = await startRealServers(['hub'])
  client = new ClusterClient(await accessFromFile(real.kubeconfig, 'hub'))
  manager = startControllerManager(real.kubeconfig, [
    `--controllers=${CONTROLLERS.join()}`,
    '--kube-api-qps=500',
    '--kube-api-burst=500',
    '--pvclaimbinder-sync-period=2s',
  ])
  playing = play()
})

afterAll(async () => {
  stopped = true
  await playing
  client?.close()
  await manager?.stop()
  await real?.stop()
})

test.concurrent.for([...simulated])(
  '%s comes to rest as under the real controllers',
  async ([story, outlines], { expect }) => {
    expect(outlines[0]).not.toEqual([])
    requireSuccess(await client.request(setUp(story)))
    for (const [index, step] of stories[story].entries()) {
      for (const request of requestsOf(story, step, realObjects))
        requireSuccess(await client.request(request))
      expect(outlines[index], `after step ${index}`).toEqual(
        await realAtRest(story, outlines[index], step.nudge),
      )
    }
  },
)
