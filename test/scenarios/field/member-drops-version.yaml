# Deleting a placement removes its copy from a member that has since moved to a newer version of the kind.
version: 1
name: member drops version
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - cluster: eu
    apply:
      {
        apiVersion: apiextensions.k8s.io/v1,
        kind: CustomResourceDefinition,
        metadata: { name: widgets.example.com },
        spec:
          {
            group: example.com,
            scope: Namespaced,
            names: { plural: widgets, kind: Widget },
            versions:
              [
                {
                  name: v1beta1,
                  served: true,
                  storage: true,
                  schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } },
                },
              ],
          },
      }
  - apply:
      - {
          apiVersion: apiextensions.k8s.io/v1,
          kind: CustomResourceDefinition,
          metadata: { name: widgets.example.com },
          spec:
            {
              group: example.com,
              scope: Namespaced,
              names: { plural: widgets, kind: Widget },
              versions:
                [
                  {
                    name: v1beta1,
                    served: true,
                    storage: true,
                    schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } },
                  },
                ],
            },
        }
      - { apiVersion: example.com/v1beta1, kind: Widget, metadata: { name: w }, spec: { size: 1 } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: example.com/v1beta1, kind: Widget }] },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - cluster: eu
    apply:
      {
        apiVersion: apiextensions.k8s.io/v1,
        kind: CustomResourceDefinition,
        metadata: { name: widgets.example.com },
        spec:
          {
            group: example.com,
            scope: Namespaced,
            names: { plural: widgets, kind: Widget },
            versions:
              [
                {
                  name: v1beta1,
                  served: false,
                  storage: false,
                  schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } },
                },
                {
                  name: v1,
                  served: true,
                  storage: true,
                  schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } },
                },
              ],
          },
      }
  - wait: 5s
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - expectAbsent: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - cluster: eu
    expectAbsent: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w } }
