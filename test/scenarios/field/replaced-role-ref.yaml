# A RoleBinding that is replaced on the hub to grant less also grants less on the member.
version: 1
name: replaced role ref
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      - {
          apiVersion: rbac.authorization.k8s.io/v1,
          kind: RoleBinding,
          metadata: { name: ops },
          roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: admin },
          subjects: [{ apiGroup: rbac.authorization.k8s.io, kind: Group, name: ops }],
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec:
            {
              resourceSelectors: [{ apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, name: ops }],
            },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - delete: { apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: { name: ops } }
  - apply:
      {
        apiVersion: rbac.authorization.k8s.io/v1,
        kind: RoleBinding,
        metadata: { name: ops },
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view },
        subjects: [{ apiGroup: rbac.authorization.k8s.io, kind: Group, name: ops }],
      }
  - cluster: eu
    expect:
      {
        apiVersion: rbac.authorization.k8s.io/v1,
        kind: RoleBinding,
        metadata: { name: ops },
        roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view },
        subjects: [{ apiGroup: rbac.authorization.k8s.io, kind: Group, name: ops }],
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
