import { simulate } from 'fleetwright/sim'
import { expect, onTestFinished, test, vi } from 'vitest'
import { formatMicroTime } from '../../../core/objects/text/time.js'
import { registration } from '../../../sim/models/pods/kubelet.js'
import { startControllerManager } from '../servers/controller-manager.js'
import { rawClient } from '../servers/http-client.js'
import { startRealServers } from '../servers/real-servers.js'

const RANGES = '10.244.0.0/22,fd00:10:244::/62'
const NODE = { apiVersion: 'v1', kind: 'Node' }
const NODES = '/api/v1/nodes'
const LEASES = '/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases'
const REASONS = ['CIDRNotAvailable', 'NodeNotReady']

// Four blocks a range: d shows whether a freed block is taken at once, e wraps around, and f finds none.
const STORY = [
  ['add', 'a'],
  ['add', 'b'],
  ['add', 'c'],
  ['delete', 'a'],
  ['add', 'd'],
  ['add', 'e'],
  ['add', 'f'],
  ['stop', 'b'],
]

const stateOf = ({ metadata, spec, status }) => ({
  name: metadata.name,
  podCIDR: spec.podCIDR,
  podCIDRs: spec.podCIDRs,
  taints: (spec.taints ?? []).filter(({ effect }) => effect === 'NoSchedule').map(({ key }) => key),
  conditions: status.conditions.map(({ type, status, reason, message }) => ({
    type,
    status,
    reason,
    message,
  })),
})

/** Kubernetes repeats CIDRNotAvailable on each retry, so each event counts once. */
const eventsOf = (events) =>
  REASONS.map((wanted) => [
    ...new Set(
      events
        .filter(({ reason }) => reason === wanted)
        .map(
          ({ type, metadata, regarding, reason, note }) =>
            `${type} ${metadata.namespace} ${regarding.kind}/${regarding.name} ${reason}: ${note}`,
        ),
    ),
  ])

function playSimulated() {
  const fleet = simulate({ clusters: [{ name: 'hub', podCIDR: RANGES }], controllers: [] })
  for (const [action, name] of STORY) {
    if (action === 'add') fleet.addNode(name)
    else if (action === 'stop') fleet.stopNode(name)
    else fleet.delete({ ...NODE, metadata: { name } })
    fleet.wait('2m')
  }
  return {
    nodes: fleet.list(NODE).map(stateOf),
    events: eventsOf(fleet.list({ apiVersion: 'events.k8s.io/v1', kind: 'Event' })),
  }
}

async function startReal() {
  const { servers, kubeconfig, stop } = await startRealServers(['hub'])
  onTestFinished(stop)
  const manager = startControllerManager(kubeconfig, [
    '--controllers=node-lifecycle-controller,node-ipam-controller',
    '--allocate-node-cidrs',
    `--cluster-cidr=${RANGES}`,
    '--node-monitor-period=500ms',
    '--node-monitor-grace-period=6s',
  ])
  onTestFinished(manager.stop)
  const client = rawClient(servers[0])
  onTestFinished(client.close)
  const send = async (method, path, options?) => {
    manager.assertRunning()
    const { status, body } = await client.request(method, path, options)
    expect(status, JSON.stringify(body)).toBeLessThan(300)
    return body
  }
  const running = new Set<string>()
  const renew = (name) =>
    send('PATCH', `${LEASES}/${name}?fieldManager=kubelet`, {
      contentType: 'application/apply-patch+yaml',
      body: {
        apiVersion: 'coordination.k8s.io/v1',
        kind: 'Lease',
        metadata: { name },
        spec: { renewTime: formatMicroTime(Date.now()) },
      },
    })
  const read = async () => ({
    nodes: (await send('GET', NODES)).items.map(stateOf),
    events: eventsOf((await send('GET', '/apis/events.k8s.io/v1/events')).items),
  })
  /** The running nodes send their heartbeats while we wait. */
  const until = (check) =>
    vi.waitFor(
      async () => {
        await Promise.all([...running].map(renew))
        check(await read())
      },
      { timeout: 60_000, interval: 250 },
    )
  return { send, running, until }
}

// The real allocator sometimes skips a block, as it would if its cache showed a served node without one.
const RACY = { retry: 2 }

test("nodes end as under Kubernetes' own controllers, but for the events' type", RACY, async () => {
  const ours = playSimulated()
  expect(ours.events).toEqual([
    ['Warning default Node/f CIDRNotAvailable: Node f status is now: CIDRNotAvailable'],
    ['Warning default Node/b NodeNotReady: Node b status is now: NodeNotReady'],
  ])

  const { send, running, until } = await startReal()
  for (const [action, name] of STORY) {
    if (action === 'delete') await send('DELETE', `${NODES}/${name}`)
    if (action !== 'add') {
      running.delete(name)
      continue
    }
    await send('POST', NODES, { body: registration(name, 110, Date.now()).body })
    running.add(name)
    await until(({ nodes, events }) => {
      const served = nodes.some((node) => node.name === name && node.podCIDR)
      expect(served || events[0].some((event) => event.includes(`Node/${name} `))).toBe(true)
    })
  }
  const asNormal = ours.events.map((events) => events.map((event) => event.replace('Warning', 'Normal')))
  await until((real) => expect(real).toEqual({ nodes: ours.nodes, events: asNormal }))
})
