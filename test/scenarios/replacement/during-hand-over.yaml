version: 1
name: an heir replaces a copy whose source was made again
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - &admin
        apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: { name: ops }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: admin }
      - &old
        apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: old }
        spec:
          &bindings { resourceSelectors: [{ apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding }] }
  - { cluster: eu, expect: *admin }
  - delete: *admin
  - apply:
      - &view
        apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: { name: ops }
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view }
      - { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: heir }, spec: *bindings }
  - delete: *old
  - expectAbsent: *old
  - { cluster: eu, expect: *view }
