# A placement that names an object which is not on the hub says so.
version: 1
name: misspelt name
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: api } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: apii }] },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Matched, status: 'False' }] },
      }
