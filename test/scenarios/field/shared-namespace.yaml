# Two placements that both select one Namespace are both Synced.
version: 1
name: shared namespace
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      - { apiVersion: v1, kind: Namespace, metadata: { name: shop } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a, namespace: shop }, data: { k: v } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: b, namespace: shop }, data: { k: v } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: ClusterPlacement,
          metadata: { name: p },
          spec:
            {
              resourceSelectors:
                [
                  { apiVersion: v1, kind: Namespace, name: shop },
                  { apiVersion: v1, kind: ConfigMap, name: a, namespace: shop },
                ],
            },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: ClusterPlacement,
          metadata: { name: q },
          spec:
            {
              resourceSelectors:
                [
                  { apiVersion: v1, kind: Namespace, name: shop },
                  { apiVersion: v1, kind: ConfigMap, name: b, namespace: shop },
                ],
            },
        }
  - cluster: eu
    expect:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a, namespace: shop }, data: { k: v } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: b, namespace: shop }, data: { k: v } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: ClusterPlacement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: ClusterPlacement,
        metadata: { name: q },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
