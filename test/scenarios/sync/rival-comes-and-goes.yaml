version: 1
name: a rival that comes and goes at once may read the member
invariants: [no-needless-reads, stays-quiet]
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
        kind: Secret
        metadata: { name: sealed, namespace: shop }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p, namespace: shop }
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: Secret
              name: sealed
  - wait: 1s
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: q, namespace: shop }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: Secret
            name: sealed
  - patch:
      apiVersion: v1
      kind: Secret
      metadata: { name: s }
    afterRequests: 1000
    optional: true
  - delete:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: q, namespace: shop }
  - wait: 1s
