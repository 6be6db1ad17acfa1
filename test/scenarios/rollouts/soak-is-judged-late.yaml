version: 1
name: a soak that is judged late counts from its start
invariants: [soaks-in-full]
seed: 1
clusters:
  - name: hub
  - name: lab
    labels:
      region: eu
controllers: [placement]
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: a }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: ConfigMap
          rollout:
            stages:
              - name: canary
                clusterSelector: {}
                soak: 1m
  - staleReads: 3m
    afterRequests: 1000
    cluster: hub
  - crash: now
  - delete:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a }
    cluster: lab
  - wait: 5m
