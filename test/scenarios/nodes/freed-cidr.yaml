version: 1
name: a deleted node's CIDR goes to the node that waits
clusters:
  - { name: hub, podCIDR: 'fd00::/64' }
steps:
  - addNode: old
  - expect: &old { apiVersion: v1, kind: Node, metadata: { name: old }, spec: { podCIDR: 'fd00::/64' } }
  - addNode: new
  - expectEvents: { regarding: { kind: Node, name: new }, reason: CIDRNotAvailable, count: 1 }
  - delete: *old
  - expect: { apiVersion: v1, kind: Node, metadata: { name: new }, spec: { podCIDR: 'fd00::/64' } }
  - namespace: kube-node-lease
    expectAbsent: { apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: { name: old } }
