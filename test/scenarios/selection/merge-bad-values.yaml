version: 1
name: a merge that is misspelt, or would move the object, changes nothing on members
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        overrides: [{ target: { kind: ConfigMap }, merge: { data: { k: '${cluster.nmae}' } } }]
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Snapshotted, status: 'False', reason: InvalidSpec }] }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        overrides:
          - target: { kind: ConfigMap }
            merge: { metadata: { namespace: kube-system }, data: { k: w } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { clusters: [{ name: eu, reason: OverrideFailed }] }
  - name: the CRD refuses an override that has neither patch nor merge
    optional: true
    patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec: { overrides: [{ target: { kind: ConfigMap } }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec: { overrides: [{ merge: { data: { k: w } } }] }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
  - cluster: eu
    namespace: kube-system
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
