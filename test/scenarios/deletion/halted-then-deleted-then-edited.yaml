version: 1
name: A deleted placement keeps the halt of an earlier spec
invariants: [records-are-exact]
seed: 1
clusters:
  - name: hub
  - name: us
controllers: [placement]
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: a }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: ConfigMap
  - wait: 1s
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - apiVersion: example.com/v1
            kind: Unknown
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a }
    afterRequests: 1000
    optional: true
    cluster: eu
  - delete:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: Namespace
            name: default
