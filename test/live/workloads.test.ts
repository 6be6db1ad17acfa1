import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { afterAll, beforeAll, test } from 'vitest'
import { simulate } from '../../sim/index.js'
import { runningStatus } from '../../sim/models/pods/pod-runner.js'
import { template, workload } from '../sim/models/workloads/manifests.js'
import { startControllerManager } from './servers/controller-manager.js'
import { type RawClient, rawClient } from './servers/http-client.js'
import { type RealServers, startRealServers } from './servers/real-servers.js'
import type { Supervisor } from './servers/supervisor.js'

const REST_MS = 600
const STEP_LIMIT_MS = 60_000
const KINDS = ['Deployment', 'ReplicaSet', 'StatefulSet', 'ControllerRevision', 'Pod']

const spec = (...parts: object[]) => ({ spec: Object.assign({}, ...parts) })
const rolling = (maxSurge, maxUnavailable) => ({ strategy: { rollingUpdate: { maxSurge, maxUnavailable } } })
const partition = (at: number) => ({ updateStrategy: { rollingUpdate: { partition: at } } })
const claims = [
  {
    metadata: { name: 'data' },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  },
]

/** A kind, a name, the first spec, and merge patches. The two sides are compared after each. */
const stories: [string, string, object, ...object[]][] = [
  [
    'Deployment',
    'scaled',
    { replicas: 3 },
    spec({ replicas: 5 }),
    spec({ replicas: 0 }),
    { metadata: { annotations: { team: 'a' } } },
  ],
  ['Deployment', 'rolled-back', { replicas: 3 }, spec(template(2)), spec(template(1))],
  [
    'Deployment',
    'stuck',
    { replicas: 10, ...rolling(3, 2) },
    spec(template(2, true)),
    spec({ replicas: 15 }),
    spec({ replicas: 4 }),
    spec(template(3)),
  ],
  ['Deployment', 'percent', { replicas: 7 }, spec(template(2, true)), spec(template(3, true))],
  [
    'Deployment',
    'recreated',
    { replicas: 2, strategy: { type: 'Recreate' } },
    spec(template(2, true)),
    spec(template(3)),
  ],
  [
    'Deployment',
    'paused',
    { replicas: 2 },
    spec({ paused: true }, template(2)),
    spec({ replicas: 3 }),
    spec({ paused: false }),
  ],
  ['Deployment', 'born-paused', { replicas: 2, paused: true }, spec({ paused: false })],
  ['Deployment', 'forgetful', { revisionHistoryLimit: 1 }, spec(template(2)), spec(template(3))],
  ['Deployment', 'late', { progressDeadlineSeconds: 4 }, spec(template(2, true))],
  ['ReplicaSet', 'bare', { replicas: 2 }, spec({ replicas: 4 }, template(2, true)), spec({ replicas: 2 })],
  [
    'StatefulSet',
    'ordered',
    { replicas: 3, volumeClaimTemplates: claims },
    spec(template(2), partition(2)),
    spec(partition(0)),
    spec({ replicas: 1 }),
  ],
  ['StatefulSet', 'blocked', { replicas: 2 }, spec(template(2, true)), spec({ replicas: 4 })],
  [
    'StatefulSet',
    'parallel',
    { replicas: 2, podManagementPolicy: 'Parallel', ordinals: { start: 5 } },
    spec({ replicas: 4 }, template(2, true)),
    spec({ replicas: 0 }),
  ],
  [
    'StatefulSet',
    'on-delete',
    { replicas: 2, updateStrategy: { type: 'OnDelete' } },
    spec(template(2)),
    spec({ replicas: 3 }),
  ],
]

let real: RealServers
let client: RawClient
let manager: Supervisor
let playing: Promise<void>
let stopped = false
let realObjects = []

const apiVersionOf = (kind: string) => (kind === 'Pod' ? 'v1' : 'apps/v1')
const pathOf = (kind: string) =>
  `${kind === 'Pod' ? '/api' : '/apis'}/${apiVersionOf(kind)}/namespaces/default/${kind.toLowerCase()}s`

async function playNode(pod) {
  const { name, deletionTimestamp } = pod.metadata
  const path = `${pathOf('Pod')}/${name}`
  if (deletionTimestamp) {
    await client.request('DELETE', path, {
      body: { gracePeriodSeconds: 0, preconditions: { uid: pod.metadata.uid } },
    })
  } else if (!pod.spec.nodeName && !pod.spec.nodeSelector) {
    const body = { apiVersion: 'v1', kind: 'Binding', metadata: { name }, target: { name: 'node-0' } }
    await client.request('POST', `${path}/binding`, { body })
  } else if (pod.spec.nodeName && pod.status.phase !== 'Running') {
    await client.request('PUT', `${path}/status`, {
      body: { ...pod, status: runningStatus(pod, Date.now()) },
    })
  }
}

/** Reads the cluster over and over, and stands in for its scheduler and kubelet. */
async function play() {
  while (!stopped) {
    const lists = await Promise.all(KINDS.map((kind) => client.request('GET', pathOf(kind))))
    realObjects = lists.flatMap(({ body }, index) =>
      body['items'].map((item) => ({ ...item, kind: KINDS[index] })),
    )
    await Promise.all([sleep(100), ...realObjects.filter(({ kind }) => kind === 'Pod').map(playNode)])
  }
}

/** One workload and all that it made, less times and generated names. A hash becomes its image. */
function outline(objects, app: string) {
  const ours = objects.filter(({ metadata }) => (metadata.labels?.app ?? metadata.name) === app)
  const imageOf = (object) => ((object.data ?? object).spec.template ?? object).spec.containers[0].image
  const hashed = ours.filter(({ kind, metadata }) => kind !== 'Pod' && metadata.name !== app)
  const lines = ours.map((object) => {
    const { kind, metadata, spec, status, revision } = object
    const { labels, annotations, generation } = metadata
    const conditions = status?.conditions?.map(
      ({ type, status, reason, message }) => `${type} ${status} ${reason} ${message}`,
    )
    const facts =
      kind === 'Pod'
        ? [
            spec.hostname,
            spec.volumes,
            status.phase,
            Object.keys(labels).sort(),
            labels['controller-revision-hash'],
          ]
        : [
            metadata.name === app ? generation : metadata.name,
            revision ?? spec.replicas,
            Object.entries(annotations ?? {}).sort(),
            Object.entries({
              ...status,
              conditions: conditions?.sort(),
              observedGeneration: status?.observedGeneration === generation,
            }).sort(),
          ]
    const line = `${kind} ${imageOf(object)} ${JSON.stringify(facts)}`
    return hashed.reduce((text, each) => text.replaceAll(each.metadata.name, imageOf(each)), line)
  })
  return lines.sort()
}

/** The real outline, once it has stayed the wanted one for a while or time is up. */
async function realAtRest(app: string, wanted: string[]) {
  const deadlineMs = Date.now() + STEP_LIMIT_MS
  for (let sinceMs = Date.now(); ; await sleep(100)) {
    manager.assertRunning()
    const seen = outline(realObjects, app)
    if (!isDeepStrictEqual(seen, wanted)) sinceMs = Date.now()
    if (Date.now() - sinceMs >= REST_MS || Date.now() > deadlineMs) return seen
  }
}

beforeAll(async () => {
  real = await startRealServers(['hub'])
  client = rawClient(real.servers[0])
  manager = startControllerManager(real.kubeconfig, [
    '--controllers=deployment,replicaset,statefulset',
    '--kube-api-qps=500',
    '--kube-api-burst=500',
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

test.concurrent.for(stories)(
  '%s %s comes to rest as under the real controllers',
  async (story, { expect }) => {
    const [kind, name, first, ...patches] = story
    const fleet = simulate({ clusters: [{ name: 'hub', nodes: 1 }], controllers: [] })
    const object = workload(kind, name, first)
    const compare = async (step: unknown) => {
      fleet.wait('1m')
      const ours = outline(
        KINDS.flatMap((kind) => fleet.list({ apiVersion: apiVersionOf(kind), kind })),
        name,
      )
      expect(ours.join('\n')).toContain(`${kind} app:`)
      expect(ours, `after ${JSON.stringify(step)}`).toEqual(await realAtRest(name, ours))
    }
    fleet.apply(object)
    expect((await client.request('POST', pathOf(kind), { body: object })).status).toBe(201)
    await compare(first)
    for (const body of patches) {
      fleet.patch({ apiVersion: 'apps/v1', kind, ...body, metadata: { name, ...body['metadata'] } })
      const contentType = 'application/merge-patch+json'
      expect((await client.request('PATCH', `${pathOf(kind)}/${name}`, { body, contentType })).status).toBe(
        200,
      )
      await compare(body)
    }
  },
)
