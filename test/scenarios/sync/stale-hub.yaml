version: 1
name: a restart behind stale caches neither rolls back nor deletes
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
  - wait: 2m
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: new } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: v } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: v } }
  - staleReads: 1m
  - cluster: eu
    staleReads: 1m
  - crash: now
  - expectQuiet: 5m
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: new } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: v } }
