version: 1
name: a webhook that changes and removes fields causes no repeated writes
clusters:
  - name: hub
  - name: eu
steps:
  - cluster: eu
    mutate: { kind: ConfigMap, patch: { data: { k: theirs, gone: null } } }
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v, gone: x } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] },
        }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: theirs, gone: null } }
  - crash: now
  - expectQuiet: 5m
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
