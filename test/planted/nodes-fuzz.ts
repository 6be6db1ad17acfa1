import fc from 'fast-check'
import { nodeLifecycleController, podCidrController } from 'fleetwright'
import type { HistoryGenerator, Invariant } from 'fleetwright/fuzz'

const NODE = { apiVersion: 'v1', kind: 'Node' }
const EVENT = { apiVersion: 'events.k8s.io/v1', kind: 'Event' }
/** Fewer than there are names, so that the range runs out. The IPv6 range has twice as many. */
const IPV4_BLOCKS = ['10.0.0.0/24', '10.0.1.0/24']
const IPV6_BLOCKS = ['fd00::/64', 'fd00:0:0:1::/64', 'fd00:0:0:2::/64', 'fd00:0:0:3::/64']

export const controllers = [
  podCidrController({ ranges: ['10.0.0.0/23', 'fd00::/62'] }),
  nodeLifecycleController(),
]

const node = fc.constantFrom('n1', 'n2', 'n3', 'n4').map((name) => ({ ...NODE, metadata: { name } }))
const cluster = fc.constantFrom('hub', 'hub', 'hub', 'eu')
const report = (cluster, node, status, second) => ({
  cluster,
  subresource: 'status',
  patch: {
    ...node,
    status: { conditions: [{ type: 'Ready', status, lastHeartbeatTime: `2025-01-01T00:00:0${second}Z` }] },
  },
})

export const generators: HistoryGenerator[] = [
  {
    name: 'nodes',
    setting: { clusters: [{ name: 'hub' }] },
    maxActions: 30,
    actions: {
      register: fc.record({ cluster, apply: node }),
      registerMany: fc.record({
        cluster,
        apply: fc.uniqueArray(node, { minLength: 2, selector: (x) => x.metadata.name }),
      }),
      registerReady: fc
        .tuple(cluster, node)
        .map(([cluster, node]) => [{ cluster, apply: node }, report(cluster, node, 'True', 0)]),
      remove: fc.record({ cluster, delete: node }),
      replace: fc.tuple(cluster, node).map(([cluster, node]) => [
        { cluster, delete: node },
        { cluster, apply: node },
      ]),
      report: fc
        .tuple(cluster, node, fc.constantFrom('True', 'True', 'False'), fc.nat(3))
        .map((parts) => report(...parts)),
      join: fc.constant({ join: { name: 'eu' } }),
      leave: fc.constant({ leave: 'eu' }),
    },
  },
]

const cidrsOf = (node) => node.spec?.podCIDRs ?? []
const readyOf = (node) => node?.status?.conditions?.find(({ type }) => type === 'Ready')?.status

/** The first complaint about a node of a reachable cluster. */
const eachNode = (judge) => (fleet) => {
  for (const { name: cluster } of fleet.clusters().filter(({ reachable }) => reachable)) {
    const nodes = fleet.list(NODE, { cluster })
    for (const node of nodes) {
      const complaint = judge(node, nodes)
      if (complaint) return `${node.metadata.name} in ${cluster} ${complaint}`
    }
  }
}

export const invariants: Invariant[] = [
  {
    name: 'cidrs-are-blocks-of-the-ranges',
    afterWrite({ after }) {
      if (after?.kind !== 'Node' || cidrsOf(after).length === 0) return
      const [first, second] = cidrsOf(after)
      if (!IPV4_BLOCKS.includes(first) || !IPV6_BLOCKS.includes(second))
        return `${after.metadata.name} has ${cidrsOf(after)}`
    },
  },
  {
    // Blocks are of one size, so two overlap only if they are equal.
    name: 'cidrs-never-overlap',
    afterWrite({ cluster, after }, fleet) {
      if (after?.kind !== 'Node') return
      const held = fleet.list(NODE, { cluster }).flatMap(cidrsOf)
      const shared = held.find((cidr, index) => held.indexOf(cidr) < index)
      return shared && `two nodes in ${cluster} have ${shared}`
    },
  },
  {
    name: 'nodes-get-cidrs',
    atRest: eachNode(
      (node, nodes) =>
        cidrsOf(node).length === 0 &&
        nodes.filter((each) => cidrsOf(each).length > 0).length < IPV4_BLOCKS.length &&
        'has no CIDR, though a block is free',
    ),
  },
  {
    // No kubelet runs, so at rest every node is silent.
    name: 'silent-nodes-are-fenced',
    atRest: eachNode((node) => {
      const taints = (node.spec?.taints ?? []).map(({ key }) => key).join()
      if (readyOf(node) !== 'Unknown') return `is silent, and Ready is ${readyOf(node)}`
      return taints !== 'node.kubernetes.io/unreachable' && `is silent, and its taints are [${taints}]`
    }),
  },
  {
    name: 'one-warning-an-outage',
    start() {
      const outages = new Map()
      return {
        afterWrite({ cluster, before, after }, fleet) {
          if (after?.kind === 'Node' && readyOf(before) === 'True' && readyOf(after) !== 'True')
            outages.set(after.metadata.uid, (outages.get(after.metadata.uid) ?? 0) + 1)
          if (after?.kind !== 'Event') return
          const untold = new Map(outages)
          for (const { reason, regarding, series } of fleet.list(EVENT, { cluster })) {
            if (reason !== 'NodeNotReady') continue
            untold.set(regarding.uid, (untold.get(regarding.uid) ?? 0) - (series?.count ?? 1))
            if (untold.get(regarding.uid) < 0)
              return `${regarding.name} in ${cluster} has more NodeNotReady events than outages`
          }
        },
      }
    },
  },
]
