# On deletion, an operator's Deployment stays until the custom resources that carry its finalizer are gone.
version: 1
name: operator outlives resources
clusters:
  - { name: hub }
  - { name: eu }
steps:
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
                    name: v1,
                    served: true,
                    storage: true,
                    schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } },
                  },
                ],
            },
        }
      - { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { size: 1 } }
      - {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: operator },
          spec:
            {
              replicas: 1,
              selector: { matchLabels: { app: operator } },
              template:
                {
                  metadata: { labels: { app: operator } },
                  spec: { containers: [{ name: c, image: 'web:1' }] },
                },
            },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: ClusterPlacement,
          metadata: { name: p },
          spec:
            {
              resourceSelectors:
                [
                  {
                    apiVersion: apiextensions.k8s.io/v1,
                    kind: CustomResourceDefinition,
                    name: widgets.example.com,
                  },
                  { apiVersion: example.com/v1, kind: Widget },
                  { apiVersion: apps/v1, kind: Deployment },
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
    manager: operator
    patch:
      { apiVersion: example.com/v1, kind: Widget, metadata: { name: w, finalizers: [example.com/operator] } }
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: ClusterPlacement, metadata: { name: p } }
  - wait: 5s
  - cluster: eu
    expect:
      - { apiVersion: example.com/v1, kind: Widget, metadata: { name: w } }
      - { apiVersion: apps/v1, kind: Deployment, metadata: { name: operator } }
