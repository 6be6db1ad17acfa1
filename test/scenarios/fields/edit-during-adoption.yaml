version: 1
name: a repair has its event although the adoption that it began has to wait
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - &a { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }]
  - wait: 1s
  - cluster: eu
    delayRequests: { verb: patch, kind: ConfigMap, by: 2s, times: 2 }
  - cluster: eu
    patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, managedFields: [{}] }
      data: { k: restored }
  - name: the apply has landed, and the patch that ends the adoption has not
    wait: 3s
  - cluster: eu
    patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { own: '1' } }
  - cluster: eu
    expectEvents: { regarding: { kind: ConfigMap, name: a }, reason: DriftRepaired, count: 1 }
  - cluster: eu
    expect: *a
