version: 1
name: a delete waits until a live read of the hub confirms it
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - partition: eu
  - delete: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
  - wait: 10s
  - failRequests: { verb: list, kind: ConfigMap, status: 500, times: 5 }
  - heal: eu
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { clusters: [{ name: eu, reason: ConfirmingDelete }] },
      }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
