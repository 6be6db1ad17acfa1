version: 1
name: a member whose address leads elsewhere goes last in its stage
invariants: [progress-is-true, rollout-advances]
seed: 1
clusters:
  - name: hub
  - name: lab
    labels:
      ring: canary
  - name: eu
  - name: us
  - name: ap
instances: 2
controllers: [placement]
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: b }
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
                clusterSelector:
                  matchLabels:
                    ring: canary
                soak: 1m
              - name: prod
                maxConcurrent: 50%
  - wait: 200s
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a }
  - delayRequests:
      verb: watch
      by: 40s
      times: 1
    cluster: us
  - partition: eu
    leadsTo: hub
  - wait: 40s
  - crash: now
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        revision: 0
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        revision: null
    afterRequests: 1000
