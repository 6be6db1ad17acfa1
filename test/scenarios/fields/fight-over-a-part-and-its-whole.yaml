version: 1
name: the repairs of a list count for its items
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      { apiVersion: v1, kind: Service, metadata: { name: app }, spec: { ports: [{ name: http, port: 80 }] } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec: { resourceSelectors: [{ apiVersion: v1, kind: Service, name: app }] }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch:
      { apiVersion: v1, kind: Service, metadata: { name: app }, spec: { ports: [{ name: own, port: 80 }] } }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch:
      { apiVersion: v1, kind: Service, metadata: { name: app }, spec: { ports: [{ name: own, port: 80 }] } }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch:
      { apiVersion: v1, kind: Service, metadata: { name: app }, spec: { ports: [{ name: own, port: 9 }] } }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch:
      { apiVersion: v1, kind: Service, metadata: { name: app }, spec: { ports: [{ name: own, port: 9 }] } }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch:
      { apiVersion: v1, kind: Service, metadata: { name: app }, spec: { ports: [{ name: own, port: 9 }] } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { clusters: [{ name: eu, state: Failed, reason: Contested }] }
