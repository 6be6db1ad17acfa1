version: 1
name: a member that refuses a namespace fails the copies that need it
clusters: [{ name: hub }, { name: eu }]
steps:
  - { cluster: eu, mutate: { kind: Namespace, patch: { metadata: { labels: { not a key: refused } } } } }
  - apply:
      - { apiVersion: v1, kind: Namespace, metadata: { name: shop } }
      - { apiVersion: v1, kind: Secret, metadata: { name: s, namespace: shop } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p, namespace: shop }
        spec: { resourceSelectors: [{ apiVersion: v1, kind: Secret }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p, namespace: shop }
      status: { clusters: [{ name: eu, state: Failed, reason: WriteRefused }] }
