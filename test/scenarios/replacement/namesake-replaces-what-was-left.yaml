version: 1
name: A placement that is made again replaces a copy whose object was made again too
invariants: [deletes-only-unwanted, events-are-true, members-converge]
seed: 1
clusters:
  - name: hub
  - name: us
controllers: [placement]
steps:
  - apply:
      - apiVersion: v1
        kind: Namespace
        metadata: { name: shop }
      - apiVersion: v1
        kind: Secret
        metadata: { name: s, namespace: shop }
        immutable: true
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: all }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: Secret
  - wait: 1s
  - delete:
      - apiVersion: fleetwright.dev/v1alpha1
        kind: ClusterPlacement
        metadata: { name: all }
  - leave: us
  - delete:
      apiVersion: v1
      kind: Secret
      metadata: { name: s, namespace: shop }
    afterRequests: 1000
  - apply:
      apiVersion: v1
      kind: Secret
      metadata: { name: s, namespace: shop }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: all }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: Secret
  - join:
      name: us
