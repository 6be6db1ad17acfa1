version: 1
name: a missing namespace is created and never deleted
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - { apiVersion: v1, kind: Namespace, metadata: { name: shop } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a, namespace: shop }, data: { k: v } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: ClusterPlacement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, namespace: shop }] },
        }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a, namespace: shop }, data: { k: v } }
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: ClusterPlacement, metadata: { name: p } }
  - expectAbsent: { apiVersion: fleetwright.dev/v1alpha1, kind: ClusterPlacement, metadata: { name: p } }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: a, namespace: shop } }
  - cluster: eu
    expect: { apiVersion: v1, kind: Namespace, metadata: { name: shop, deletionTimestamp: null } }
