version: 1
name: a manifest that is broken, out of scope or given twice shows in status and changes nothing on members
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: wrapper }
        data: { a: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: one}}' }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: wrapper, unwrap: true }]
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: wrapper }
      data:
        a: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: two}}'
        b: 'kind: [unclosed'
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status:
        conditions: [{ type: Snapshotted, status: 'False', reason: InvalidManifest }]
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: wrapper }
      data:
        b: '{apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: kube-system}}'
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Snapshotted, reason: ResourceOutOfScope }] }
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: wrapper }
      data: { b: '{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}' }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Snapshotted, reason: InvalidManifest }] }
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: wrapper }
      data: { b: '{apiVersion: v1, kind: Namespace, metadata: {name: b, namespace: default}}' }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Snapshotted, reason: ResourceOutOfScope }] }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec: { resourceSelectors: [{ apiVersion: v1, kind: Service, unwrap: true }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Snapshotted, reason: InvalidSpec }] }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment, withContents: true }]
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status:
        observedGeneration: 3
        conditions: [{ type: Snapshotted, reason: InvalidSpec }]
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: one } }
  - name: what each cluster makes for itself is passed over
    patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: wrapper }
      data: { b: '{apiVersion: v1, kind: ServiceAccount, metadata: {name: default}}' }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: wrapper, unwrap: true }]
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status:
        conditions:
          - { type: Synced, status: 'True' }
          - { type: Matched, reason: ObjectNeverCopied }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: two } }
