version: 1
name: an ignored item does not repeat a key of the hub's, although a restore has lost managedFields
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
          ignoreFields: [{ target: { kind: Service }, paths: [/spec/ports/1] }]
  - cluster: eu
    expect: { apiVersion: v1, kind: Service, metadata: { name: web } }
  - cluster: eu
    patch:
      apiVersion: v1
      kind: Service
      metadata: { name: web, managedFields: [{}] }
      spec: { ports: [{ name: dns, port: 80 }] }
  - cluster: eu
    expect:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec: { ports: [{ name: http, port: 80 }] }
