import { simulate } from 'fleetwright/sim'
import { expect, test } from 'vitest'

const NODE = { apiVersion: 'v1', kind: 'Node' }
const start = (cluster) => simulate({ clusters: [{ name: 'hub', ...cluster }], controllers: [] })

test('nodes are ready before the first step, in order and without a complaint', () => {
  const fleet = start({ nodes: 12 })
  for (let index = 0; index < 12; index++) {
    const { spec, status } = fleet.get({ ...NODE, name: `node-${index}` })
    expect(spec).toEqual({ podCIDR: `10.244.${index}.0/24`, podCIDRs: [`10.244.${index}.0/24`] })
    expect(status.capacity).toEqual({ pods: '110' })
  }
  expect(fleet.logs()).toEqual([])
})

test('a heartbeat comes every 10 s and leaves the Node alone', () => {
  const fleet = start({ nodes: 1 })
  const renewedMs = () =>
    Date.parse(
      fleet.list({ apiVersion: 'coordination.k8s.io/v1', kind: 'Lease' }, { namespace: 'kube-node-lease' })[0]
        .spec.renewTime,
    )
  fleet.wait('15s')
  const [nodes, beforeMs] = [fleet.list(NODE), renewedMs()]
  fleet.wait('10s')
  expect(renewedMs() - beforeMs).toBe(10_000)
  fleet.wait('1h')
  expect(fleet.list(NODE)).toEqual(nodes)
})

test('mistakes are named, unless the step is optional', () => {
  const fleet = start({ nodes: 1 })
  expect(() => fleet.stopNode('node0')).toThrow('unknown node "node0"; did you mean "node-0"?')
  expect(() => fleet.addNode('node-0')).toThrow('already exists')
  expect(() => fleet.addNode('Node 1')).toThrow("a node's name")
  expect(() => start({}).startNode('node-0')).toThrow('hub has no nodes')
  expect(() => start({ podCIDR: '10.244.0.0' })).toThrow(/podCIDR.*is not a range/)
  expect(() => start({ nodes: -1 })).toThrow(/nodes.*whole number/)
  fleet.startNode('node0', { optional: true })
  fleet.addNode('node-0', { optional: true })
  expect(fleet.list(NODE)).toHaveLength(1)
})

test('a cluster that joins again keeps its nodes, and takes the settings that it names', () => {
  const fleet = simulate({ clusters: ['hub', { name: 'eu', nodes: 1, podsPerNode: 3 }], controllers: [] })
  fleet.leave('eu')
  fleet.join({ name: 'eu', nodes: 2, podCIDR: '10.1.0.0/16' })
  fleet.settle()
  expect(
    fleet.list(NODE, { cluster: 'eu' }).map(({ spec, status }) => [spec.podCIDR, status.capacity.pods]),
  ).toEqual([
    ['10.244.0.0/24', '3'],
    ['10.1.0.0/24', '3'],
  ])
})
