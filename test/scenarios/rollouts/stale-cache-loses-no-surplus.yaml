version: 1
name: a stale cache of a draining member shows no loss of readiness
invariants: [readiness-is-true, stays-quiet]
clusters:
  - { name: hub }
  - { name: eu }
  - { name: us }
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 4
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: 'web:1' }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: web }
        spec:
          resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }]
          replicas: { mode: Divide }
  - wait: 2m
  - cluster: eu
    subresource: status
    patch: &twoReady
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status: { observedGeneration: 99, replicas: 2, updatedReplicas: 2, readyReplicas: 2 }
  - { cluster: us, subresource: status, patch: *twoReady }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata: { name: us }
      spec: { drain: true }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: web }
      status: { conditions: [{ type: Available, status: 'True' }] }
  - { cluster: us, staleReads: 1m }
  - crash: now
  - wait: 10s
