version: 1
name: a copy whose label a webhook removes is put back when somebody deletes it
invariants: [right-between-steps, members-converge]
clusters:
  - name: hub
  - name: eu
controllers: [placement]
steps:
  - mutate:
      kind: ConfigMap
      patch:
        metadata: { labels: null }
    cluster: eu
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: b }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: v1, kind: ConfigMap }
  - wait: 1s
  - delete:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: b }
    cluster: eu
  - wait: 16s
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: b }
