version: 1
name: a port that is edited on a member is put back, although it has taken the chosen node port along
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - &service {
          apiVersion: v1,
          kind: Service,
          metadata: { name: web },
          spec: { type: NodePort, ports: [{ name: http, port: 80, nodePort: 30080 }] },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: Service }] },
        }
  - { cluster: eu, expect: *service }
  - cluster: eu
    patch:
      { apiVersion: v1, kind: Service, metadata: { name: web }, spec: { ports: [{ name: http, port: 83 }] } }
  - { cluster: eu, expect: *service }
