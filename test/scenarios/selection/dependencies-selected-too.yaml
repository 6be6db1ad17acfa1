version: 1
name: a placement that selects another's dependency decides its content, and both are synced
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: common }
        data: { k: v }
      - apiVersion: v1
        kind: Pod
        metadata: { name: a }
        spec:
          containers: [{ name: c, image: app, envFrom: [{ configMapRef: { name: common } }] }]
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: app }
        spec: { resourceSelectors: [{ apiVersion: v1, kind: Pod, withDependencies: true }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - cluster: eu
    patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: common, labels: { first: 'yes' } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: config }
      spec:
        resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }]
        overrides: [{ target: { kind: ConfigMap }, merge: { data: { k: '${cluster.name}' } } }]
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: common }
      data: { k: eu }
  - expect:
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: app }
        status: { conditions: [{ type: Synced, status: 'True' }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: config }
        status: { conditions: [{ type: Synced, status: 'True' }] }
  - expectQuiet: 1m
  - delete:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: config }
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: common, labels: { first: 'yes' } }
      data: { k: v }
