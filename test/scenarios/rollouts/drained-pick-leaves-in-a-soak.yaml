version: 1
name: a drained pick leaves the fleet in the pass that replaces it, and the soak starts again
invariants:
  - progress-is-true
clusters:
  - name: hub
  - name: eu
  - name: us
    labels:
      region: us
  - name: ap
controllers:
  - placement
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: b
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: p
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: ConfigMap
            - apiVersion: v1
              kind: ConfigMap
          pick:
            count: 2
          rollout:
            stages:
              - name: canary
                clusterSelector:
                  matchLabels:
                    region: us
              - name: prod
                soak: 3m
  - wait: 20s
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata:
        name: eu
      spec:
        drain: true
  - leave: eu
    afterRequests: 3
  - wait: 1s
