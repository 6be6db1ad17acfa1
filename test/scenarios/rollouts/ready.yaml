version: 1
name: a stage waits for a Ready condition that is about the new generation
clusters:
  - { name: hub }
  - { name: lab, labels: { ring: canary } }
  - { name: eu }
steps:
  - apply:
      {
        apiVersion: apiextensions.k8s.io/v1,
        kind: CustomResourceDefinition,
        metadata: { name: widgets.example.com },
        spec:
          {
            group: example.com,
            scope: Namespaced,
            names: { kind: Widget, plural: widgets },
            versions:
              [
                {
                  name: v1,
                  served: true,
                  storage: true,
                  subresources: { status: {} },
                  schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } },
                },
              ],
          },
      }
  - cluster: lab
    apply:
      {
        apiVersion: apiextensions.k8s.io/v1,
        kind: CustomResourceDefinition,
        metadata: { name: widgets.example.com },
        spec:
          {
            group: example.com,
            scope: Namespaced,
            names: { kind: Widget, plural: widgets },
            versions:
              [
                {
                  name: v1,
                  served: true,
                  storage: true,
                  subresources: { status: {} },
                  schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } },
                },
              ],
          },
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
            names: { kind: Widget, plural: widgets },
            versions:
              [
                {
                  name: v1,
                  served: true,
                  storage: true,
                  subresources: { status: {} },
                  schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } },
                },
              ],
          },
      }
  - apply:
      - { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { size: 1 } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: app },
          spec:
            {
              resourceSelectors: [{ apiVersion: example.com/v1, kind: Widget }],
              rollout: { stages: [{ name: canary, clusterSelector: { matchLabels: { ring: canary } } }] },
            },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { revision: 0, state: Complete } },
      }
  - cluster: lab
    subresource: status
    patch:
      {
        apiVersion: example.com/v1,
        kind: Widget,
        metadata: { name: w },
        status: { conditions: [{ type: Ready, status: 'True', observedGeneration: 1 }] },
      }
  - apply: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { size: 2 } }
  - cluster: lab
    expect: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { size: 2 } }
  - cluster: lab
    subresource: status
    patch:
      {
        apiVersion: example.com/v1,
        kind: Widget,
        metadata: { name: w },
        status: { conditions: [{ type: Ready, status: 'False', observedGeneration: 2 }] },
      }
  - wait: 5m
  - cluster: eu
    expect: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { size: 1 } }
  - cluster: lab
    subresource: status
    patch:
      {
        apiVersion: example.com/v1,
        kind: Widget,
        metadata: { name: w },
        status: { conditions: [{ type: Ready, status: 'True', observedGeneration: 2 }] },
      }
  - cluster: eu
    expect: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { size: 2 } }
