version: 1
name: A copy is taken from a halted placement that no longer selects its member, if the member allows
invariants: [status-is-true, members-converge]
seed: 1
clusters:
  - name: hub
  - name: us
    labels:
      env: prod
controllers: [placement]
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: b }
        data:
          k: '1'
        immutable: true
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: ConfigMap
  - wait: 1s
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: all }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: ConfigMap
        overrides:
          - target:
              kind: ConfigMap
              name: b
            patch:
              - op: add
                path: /data/blank
                value: x
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: Namespace
            name: default
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        clusterSelector:
          matchExpressions:
            - key: region
              operator: In
              values:
                - ap
