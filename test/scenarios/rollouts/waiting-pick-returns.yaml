version: 1
name: a pick that awaits its first revision stays chosen after a short outage
invariants: [picks-are-filled]
clusters:
  - name: hub
  - { name: eu, labels: { region: eu } }
  - name: us
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: v1, kind: ConfigMap, name: a }
          clusterSelector: { matchLabels: { region: eu } }
          pick: { count: 1 }
          rollout:
            stages:
              - { name: all, approval: true }
  - wait: 2s
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec: { clusterSelector: null }
  - partition: eu
  - wait: 90s
  - heal: eu
  - wait: 8m
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status:
        picks:
          - name: eu
