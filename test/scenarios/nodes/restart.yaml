version: 1
name: a restarted node is ready again, and its next outage is a second Warning
clusters:
  - name: hub
steps:
  - join: { name: eu, nodes: 1, podsPerNode: 3, podCIDR: '10.0.0.0/16,fd00::/48' }
  - { cluster: eu, stopNode: node-0 }
  - cluster: eu
    within: 51s
    expect:
      apiVersion: v1
      kind: Node
      metadata: { name: node-0 }
      spec: { podCIDRs: [10.0.0.0/24, 'fd00::/64'], taints: [{ key: node.kubernetes.io/unreachable }] }
      status: { capacity: { pods: '3' }, conditions: [{ type: Ready, status: Unknown }] }
  - { cluster: eu, startNode: node-0 }
  - cluster: eu
    within: 1s
    expect:
      apiVersion: v1
      kind: Node
      metadata: { name: node-0 }
      spec: { taints: null }
      status: { conditions: [{ type: Ready, status: 'True' }] }
  - { cluster: eu, stopNode: node-0 }
  - wait: 10m
  - { cluster: eu, expectEvents: { regarding: { kind: Node, name: node-0 }, reason: NodeNotReady, count: 2 } }
