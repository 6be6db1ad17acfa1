version: 1
name: a Placement does not write a kind that is cluster-scoped on the member
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      {
        apiVersion: apiextensions.k8s.io/v1,
        kind: CustomResourceDefinition,
        metadata: { name: pumps.example.com },
        spec:
          {
            group: example.com,
            scope: Namespaced,
            names: { kind: Pump, plural: pumps },
            versions:
              [{ name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object } } }],
          },
      }
  - cluster: eu
    apply:
      {
        apiVersion: apiextensions.k8s.io/v1,
        kind: CustomResourceDefinition,
        metadata: { name: pumps.example.com },
        spec:
          {
            group: example.com,
            scope: Cluster,
            names: { kind: Pump, plural: pumps },
            versions:
              [{ name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object } } }],
          },
      }
  - apply:
      - { apiVersion: example.com/v1, kind: Pump, metadata: { name: a } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: example.com/v1, kind: Pump }] },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'False', reason: OutOfScope }] },
      }
  - cluster: eu
    expectAbsent: { apiVersion: example.com/v1, kind: Pump, metadata: { name: a } }
  - expectQuiet: 5m
