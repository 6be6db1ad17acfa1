version: 1
name: a copy whose create was never answered is removed
clusters:
  - name: hub
  - name: eu
steps:
  - cluster: eu
    lagWatch: 1m
  - cluster: eu
    failRequests: { verb: patch, kind: ConfigMap, status: 504, times: 1, applied: true }
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] },
        }
  - wait: 100ms
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
  - cluster: eu
    failRequests: { verb: delete, status: 0, times: 1, applied: true }
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - expectAbsent: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
  - expectQuiet: 5m
