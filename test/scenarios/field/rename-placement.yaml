# When a second placement with Adopt already wants a copy, deleting the first hands it over and does not delete it.
version: 1
name: rename placement
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      - {
          apiVersion: v1,
          kind: Service,
          metadata: { name: web },
          spec:
            {
              selector: { app: web },
              ports: [{ name: http, port: 80, targetPort: 8080 }],
              type: LoadBalancer,
            },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: Service }] },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - cluster: eu
    manager: local
    name: mark the copy, to tell it from a re-created one
    patch:
      { apiVersion: v1, kind: Service, metadata: { name: web, annotations: { local/first-copy: 'true' } } }
  - apply:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: q },
        spec: { resourceSelectors: [{ apiVersion: v1, kind: Service }], whenExists: Adopt },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: q },
        status: { conditions: [{ type: Synced, status: 'False' }] },
      }
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: q },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - cluster: eu
    name: it is still the first copy
    expect:
      {
        apiVersion: v1,
        kind: Service,
        metadata: { name: web, deletionTimestamp: null, annotations: { local/first-copy: 'true' } },
      }
