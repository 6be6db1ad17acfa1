version: 1
name: a failed read of the hub deletes nothing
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
  - failRequests: { verb: list, kind: ConfigMap, status: 500, times: 6 }
  - failRequests: { verb: list, kind: ConfigMap, status: 404, times: 3 }
  - crash: now
  - expectQuiet: 5m
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
  - partition: hub
  - crash: now
  - expectQuiet: 5m
  - heal: hub
  - expectQuiet: 5m
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
