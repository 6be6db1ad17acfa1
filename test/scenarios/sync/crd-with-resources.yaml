version: 1
name: a CRD is placed together with its resources, and outlives them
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
  - apply:
      - { apiVersion: example.com/v1, kind: Pump, metadata: { name: a } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: ClusterPlacement,
          metadata: { name: p },
          spec:
            {
              resourceSelectors:
                [
                  { apiVersion: example.com/v1, kind: Pump },
                  {
                    apiVersion: apiextensions.k8s.io/v1,
                    kind: CustomResourceDefinition,
                    name: pumps.example.com,
                  },
                ],
            },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: ClusterPlacement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - cluster: eu
    expect: { apiVersion: example.com/v1, kind: Pump, metadata: { name: a } }
  - expectQuiet: 5m
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: ClusterPlacement, metadata: { name: p } }
  - expectAbsent: { apiVersion: fleetwright.dev/v1alpha1, kind: ClusterPlacement, metadata: { name: p } }
  - cluster: eu
    expectAbsent: { apiVersion: example.com/v1, kind: Pump, metadata: { name: a } }
  - cluster: eu
    expect:
      {
        apiVersion: apiextensions.k8s.io/v1,
        kind: CustomResourceDefinition,
        metadata: { name: pumps.example.com },
      }
