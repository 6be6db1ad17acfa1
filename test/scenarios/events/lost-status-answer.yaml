version: 1
name: a status write whose answer is lost still gives one Warning
clusters:
  - name: hub
  - name: eu
steps:
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: one } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - failRequests: { verb: update, kind: Placement, status: 504, times: 1, applied: true }
  - partition: eu
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'False' }] }
  - expectEvents: { regarding: { kind: Placement, name: p }, type: Warning, reason: Unreachable, count: 1 }
  - wait: 10m
  - crash: now
  - wait: 10m
  - expectEvents: { regarding: { kind: Placement, name: p }, count: 1 }
