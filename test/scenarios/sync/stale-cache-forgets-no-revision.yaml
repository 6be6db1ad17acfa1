version: 1
name: a create that fails over a copy which a stale cache lacks forgets no revision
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
  - wait: 1s
  - wait: 1s
  - wait: 1s
  - failRequests:
      verb: update
      kind: Placement
      status: 409
      times: 1
  - wait: 1s
  - wait: 1s
  - staleReads: 45s
    cluster: us
  - crash: now
  - lagWatch: 40s
    afterRequests: 12
  - delete:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a }
  - wait: 2s
  - wait: 40s
