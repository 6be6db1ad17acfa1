version: 1
name: replicas that only cordoned members could run are left out, and the rest of the revision arrives
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 0
          selector: { matchLabels: { app: web } }
          template:
            { metadata: { labels: { app: web } }, spec: { containers: [{ name: main, image: web:1 }] } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: app }
        spec: { resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }], replicas: { mode: Divide } }
  - { cluster: eu, expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web } } }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: FleetMember,
        metadata: { name: eu },
        spec: { cordon: true },
      }
  - patch:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { replicas: 3, minReadySeconds: 5 },
      }
  - cluster: eu
    expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { replicas: 0, minReadySeconds: 5 },
      }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      status: { conditions: [{ type: Scheduled, status: 'False', reason: ReplicasLeftOut }] }
