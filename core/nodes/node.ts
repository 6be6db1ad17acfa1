import type { EventContent } from '../events/build.js'
import type { Lease, Node, NodeCondition, Taint } from '../kinds/index.js'
import type { TypedKind } from '../objects/typed/typed-kind.js'

export type { Lease, Node, NodeCondition, Taint }

/** Spelt out, so that `fleetwright` does not load the module of all kinds. */
export const NODE: TypedKind<Node> = { apiVersion: 'v1', kind: 'Node' }

/** Where nodes send their heartbeats: a Lease each, named like the node. */
export const NODE_LEASES: TypedKind<Lease> & { readonly namespace: string } = {
  apiVersion: 'coordination.k8s.io/v1',
  kind: 'Lease',
  namespace: 'kube-node-lease',
}

export const readyCondition = (node: Node): NodeCondition | undefined =>
  node.status?.conditions?.find(({ type }) => type === 'Ready')

export const isReady = (node: Node): boolean => readyCondition(node)?.status === 'True'

/** An event about a node's status, in Kubernetes' words. The type is never implied. */
export const nodeStatusEvent = (name: string, type: EventContent['type'], reason: string): EventContent => ({
  type,
  reason,
  note: `Node ${name} status is now: ${reason}`,
})
