version: 1
name: a copy waits for a halted placement whose staged revision has it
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
          manifests: |-
            {"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"},"data":{"k":"3"}}
            ---
            {"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"b","namespace":"shop"},"data":{"k":"1"}}
      - apiVersion: v1
        kind: Secret
        metadata: { name: sealed, namespace: shop }
        stringData:
          manifests: |-
            {"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"c"},"data":{"k":"wrapped-02"}}
            ---
            *
      - apiVersion: fleetwright.dev/v1alpha1
        kind: ClusterPlacement
        metadata: { name: all }
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: ConfigMap
              name: open
              unwrap: true
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p, namespace: shop }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: ConfigMap
            name: open
            unwrap: true
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p, namespace: shop }
      spec:
        rollout:
          stages:
            - name: prod
          approved: {}
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p, namespace: shop }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: Secret
            name: sealed
            unwrap: true
    afterRequests: 1000
  - delete:
      - apiVersion: fleetwright.dev/v1alpha1
        kind: ClusterPlacement
        metadata: { name: all }
    optional: true
