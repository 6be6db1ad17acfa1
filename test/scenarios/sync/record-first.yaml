version: 1
name: no copy is written until the hub has recorded the member
clusters:
  - name: hub
  - name: eu
steps:
  - failRequests: { verb: update, kind: Placement, status: 500, times: 12 }
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] },
        }
  - wait: 1s
  - cluster: eu
    within: 1s
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { clusters: [{ name: eu, mayHoldCopies: true }] },
      }
