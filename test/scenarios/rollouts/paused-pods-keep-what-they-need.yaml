version: 1
name: what the pods on a suspended member need stays, although the placement that wrote it lets go
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
      - apiVersion: v1
        kind: Pod
        metadata: { name: web }
        spec: { containers: [{ name: web, image: 'web:1', envFrom: [{ configMapRef: { name: app } }] }] }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: settings }
      spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: app }] }
  - wait: 2s
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: pods }
      spec: { resourceSelectors: [{ apiVersion: v1, kind: Pod, withDependencies: true }] }
  - wait: 2s
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: pods }
      spec: { resourceSelectors: [], suspend: {} }
  - wait: 2s
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: settings }
      spec: { resourceSelectors: [] }
  - wait: 30s
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
