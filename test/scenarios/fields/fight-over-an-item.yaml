version: 1
name: a fight over a list item shows although each edit gives it another key
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - apiVersion: v1
        kind: Service
        metadata: { name: web }
        spec: { ports: [{ name: http, port: 80 }, { name: dns, port: 53 }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: Service, name: web }]
  - cluster: eu
    expect: { apiVersion: v1, kind: Service, metadata: { name: web } }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec: { ports: [{ name: http, port: 81 }, { name: dns, port: 53 }] }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec: { ports: [{ name: http, port: 82 }, { name: dns, port: 53 }] }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec: { ports: [{ name: http, port: 83 }, { name: dns, port: 53 }] }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec: { ports: [{ name: http, port: 84 }, { name: dns, port: 53 }] }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec: { ports: [{ name: http, port: 85 }, { name: dns, port: 53 }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { clusters: [{ name: eu, state: Failed, reason: Contested }] }
