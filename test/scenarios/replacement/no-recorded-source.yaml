version: 1
name: a binding that was made again before sources were recorded is replaced
clusters: [{ name: hub }, { name: eu, labels: { r: eu } }]
steps:
  - apply:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: { name: ops }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: admin }
        subjects: [{ apiGroup: rbac.authorization.k8s.io, kind: Group, name: ops }]
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors: [{ apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding }]
  - expect: &synced
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - partition: eu
  - wait: 5s
  - delete:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: ops }
  - apply: &ops
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: ops }
      roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view }
      subjects: [{ apiGroup: rbac.authorization.k8s.io, kind: Group, name: ops }]
  - wait: 5s
  - name: as release 0.1.0 stored it
    patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: PlacementSnapshot
      metadata:
        name: p-resource-snapshot-1
        annotations: { fleetwright.dev/snapshot-sources: null }
  - cluster: eu
    patch:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata: { name: ops, annotations: { fleetwright.dev/source-uid: null } }
  - crash: now
  - heal: eu
  - cluster: eu
    expect: *ops
  - expect: *synced
  - expectQuiet: 3m
