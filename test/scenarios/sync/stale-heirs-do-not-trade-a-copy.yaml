version: 1
name: Two placements behind the hub do not hand a copy back and forth
invariants: [converges, members-converge]
seed: 1
clusters:
  - name: hub
  - name: us
controllers: [placement]
steps:
  - apply:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: a, namespace: shop }
      - apiVersion: v1
        kind: Secret
        metadata: { name: s, namespace: shop }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: all }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: ConfigMap
            name: a
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: too }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: Namespace
            name: shop
            withContents: true
        overrides:
          - target:
              kind: Secret
            merge:
              metadata:
                annotations:
                  where: ${cluster.name} in ${cluster.labels.region}
  - staleReads: 3m
    cluster: hub
  - crash: now
  - delete:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
    afterRequests: 1000
  - crash: now
    afterRequests: 1000
  - wait: 4m
