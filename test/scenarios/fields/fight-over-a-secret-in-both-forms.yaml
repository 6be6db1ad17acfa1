version: 1
name: a Secret's key is one field, whether it is taken in data or in stringData
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply: { apiVersion: v1, kind: Secret, metadata: { name: app }, stringData: { k: hub } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec: { resourceSelectors: [{ apiVersion: v1, kind: Secret, name: app }] }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch: { apiVersion: v1, kind: Secret, metadata: { name: app }, data: { k: null } }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch: { apiVersion: v1, kind: Secret, metadata: { name: app }, data: { k: null } }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch: { apiVersion: v1, kind: Secret, metadata: { name: app }, data: { k: null } }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch: { apiVersion: v1, kind: Secret, metadata: { name: app }, data: { k: null } }
  - wait: 2s
  - cluster: eu
    manager: rival
    apply: { apiVersion: v1, kind: Secret, metadata: { name: app }, stringData: { k: own } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { clusters: [{ name: eu, state: Failed, reason: Contested }] }
