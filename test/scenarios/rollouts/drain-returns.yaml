version: 1
name: a drained member that was lost keeps its ready replicas when it returns, since none are ready elsewhere
clusters:
  - { name: hub }
  - { name: eu, nodes: 1 }
  - { name: us, nodes: 1 }
steps:
  - { cluster: us, failPods: { image: web:1 } }
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 4
          selector: { matchLabels: { app: web } }
          template:
            { metadata: { labels: { app: web } }, spec: { containers: [{ name: main, image: web:1 }] } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: app }
        spec: { resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }], replicas: { mode: Divide } }
  - cluster: eu
    expect:
      &two {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { replicas: 2 },
        status: { readyReplicas: 2 },
      }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: FleetMember,
        metadata: { name: eu },
        spec: { drain: true },
      }
  - partition: eu
  - wait: 7m
  - heal: eu
  - wait: 1m
  - { cluster: eu, expect: *two }
  - name: nor does it give them up when the other is drained too
    patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: FleetMember,
        metadata: { name: us },
        spec: { drain: true },
      }
  - wait: 1m
  - { cluster: eu, expect: *two }
