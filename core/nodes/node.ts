import type { Condition } from '../conditions/condition.js'
import type { EventContent } from '../events/build.js'
import type { Kind, KubeObject, Labels, ObjectRef } from '../objects/object.js'

export interface NodeCondition extends Condition {
  readonly lastHeartbeatTime?: string
}

export interface Taint {
  readonly key: string
  readonly effect: string
  readonly value?: string
  readonly timeAdded?: string
}

export interface Node extends KubeObject {
  readonly spec?: { readonly podCIDRs?: readonly string[]; readonly taints?: readonly Taint[] }
  readonly status?: { readonly conditions?: readonly NodeCondition[]; readonly allocatable?: Labels }
}

export interface Lease extends KubeObject {
  readonly spec?: { readonly renewTime?: string }
}

export const NODE: Kind = { apiVersion: 'v1', kind: 'Node' }

/** Where nodes send their heartbeats: a Lease each, named like the node. */
export const NODE_LEASES: Omit<ObjectRef, 'name'> = {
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
