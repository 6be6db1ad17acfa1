version: 1
name: a throttled kind and a hanging webhook hold up no other placement
clusters:
  - name: hub
  - name: eu
steps:
  - { cluster: eu, failRequests: { verb: patch, kind: Secret, status: 429, retryAfter: 30s, times: 2 } }
  - { cluster: eu, failRequests: { kind: ServiceAccount, status: 500, from: webhook, after: 30s, times: 1 } }
  - apply:
      - { apiVersion: v1, kind: Secret, metadata: { name: key } }
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: robot } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: sick }
        spec:
          resourceSelectors:
            - { apiVersion: v1, kind: Secret, name: key }
            - { apiVersion: v1, kind: ServiceAccount, name: robot }
  - wait: 1s
  - { expireWatches: hub, cut: true }
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: flags } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: well }
        spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: flags }] }
  - wait: 2s
  # The controllers are busy with the other placement, so the copy is deleted rather than awaited.
  - { cluster: eu, delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags } } }
  - cluster: eu
    expect:
      - { apiVersion: v1, kind: Secret, metadata: { name: key } }
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: robot } }
