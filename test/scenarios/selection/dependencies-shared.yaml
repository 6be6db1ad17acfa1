version: 1
name: placements share a dependency, and it goes with the last one that needs it
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: common }
        data: { k: one }
      - apiVersion: v1
        kind: Pod
        metadata: { name: a }
        spec: &pod
          containers: [{ name: c, image: app, envFrom: [{ configMapRef: { name: common } }] }]
      - apiVersion: v1
        kind: Pod
        metadata: { name: b }
        spec: *pod
      - apiVersion: v1
        kind: Pod
        metadata: { name: c }
        spec: *pod
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: a }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: Pod, name: a, withDependencies: true }]
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: b }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: Pod, name: b, withDependencies: true }]
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: c }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: Pod, name: c, withDependencies: true }]
  - expect:
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: a }
        status: { conditions: [{ type: Synced, status: 'True' }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: b }
        status: { conditions: [{ type: Synced, status: 'True' }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: c }
        status: { conditions: [{ type: Synced, status: 'True' }] }
  - name: this label would not survive a delete
    cluster: eu
    patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: common, labels: { first: 'yes' } }
  - expectQuiet: 1m
  - name: while its holder is pinned, the copy is stale for the others
    patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: a }
      spec: { revision: 0 }
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: common }
      data: { k: two }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: b }
      status: { clusters: [{ name: eu, state: Progressing, reason: Sharing }] }
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: a } }
  - expect:
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: b }
        status: { conditions: [{ type: Synced, status: 'True' }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: c }
        status: { conditions: [{ type: Synced, status: 'True' }] }
  - expectAbsent: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: a } }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: b }
      spec: { resourceSelectors: [{ apiVersion: v1, kind: Pod, name: b }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: b }
      status: { observedGeneration: 2, conditions: [{ type: Synced, status: 'True' }] }
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: common, labels: { first: 'yes' } }
      data: { k: two }
  - expectEvents: { regarding: { kind: Placement, name: b }, type: Warning, count: 0 }
  - expectEvents: { regarding: { kind: Placement, name: c }, type: Warning, count: 0 }
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: c } }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: common } }
