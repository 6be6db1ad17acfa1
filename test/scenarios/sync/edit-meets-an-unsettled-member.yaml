version: 1
name: A copy is read before it is written while its member is not synced
invariants: [no-needless-reads, members-converge]
seed: 1
clusters:
  - name: hub
  - name: us
    labels:
      region: us
controllers: [placement]
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: a }
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: b }
      - apiVersion: v1
        kind: Secret
        metadata: { name: s }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: ConfigMap
          - apiVersion: v1
            kind: Secret
  - wait: 1s
  - delete:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a }
  - apply:
      apiVersion: v1
      kind: Secret
      metadata: { name: s }
      stringData:
        k: password-02
    afterRequests: 21
  - wait: 6m
