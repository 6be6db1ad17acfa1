version: 1
name: an heir replaces the copy that it takes from an orphaning placement
invariants: [deletes-only-unwanted, members-converge]
seed: 1
clusters:
  - name: hub
  - name: us
    labels:
      env: prod
controllers: [placement]
steps:
  - apply:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: open, namespace: shop }
        data:
          manifests: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"},"data":{"k":"2"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: a, namespace: shop }
        immutable: true
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: q, namespace: shop }
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: ConfigMap
              name: a
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: q, namespace: shop }
      spec:
        whenDeleted: Orphan
    afterRequests: 1000
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: all }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: ConfigMap
            name: open
            unwrap: true
  - delete:
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: q, namespace: shop }
    optional: true
