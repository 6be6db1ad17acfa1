version: 1
name: a list that the status calls contested is left alone, although the fifth repair was of one field in it
clusters: [{ name: hub }, { name: eu }]
invariants: [no-needless-writes, members-converge]
steps:
  - apply: &definition
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: widgets.example.com }
      spec:
        group: example.com
        scope: Namespaced
        names: { plural: widgets, kind: Widget }
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  spec:
                    type: object
                    properties:
                      parts:
                        type: array
                        x-kubernetes-list-type: map
                        x-kubernetes-list-map-keys: [id]
                        items:
                          type: object
                          required: [id]
                          properties: { id: { type: integer }, size: { type: integer } }
  - cluster: eu
    apply: *definition
  - apply:
      - &whole {
          apiVersion: example.com/v1,
          kind: Widget,
          metadata: { name: w },
          spec: { parts: [{ id: 1, size: 1 }, { id: 2 }] },
        }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec: { resourceSelectors: [{ apiVersion: example.com/v1, kind: Widget, name: w }] }
  - wait: 1s
  - cluster: eu
    patch:
      {
        apiVersion: example.com/v1,
        kind: Widget,
        metadata: { name: w },
        spec: { parts: [{ id: 1 }, { id: 2 }] },
      }
  - wait: 1s
  - cluster: eu
    patch:
      {
        apiVersion: example.com/v1,
        kind: Widget,
        metadata: { name: w },
        spec: { parts: [{ id: 1 }, { id: 2 }] },
      }
  - wait: 1s
  - cluster: eu
    patch: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { parts: [] } }
  - wait: 1s
  - cluster: eu
    patch: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { parts: [] } }
  - wait: 1s
  - cluster: eu
    patch: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { parts: [] } }
  - wait: 1s
  - cluster: eu
    patch:
      {
        apiVersion: example.com/v1,
        kind: Widget,
        metadata: { name: w },
        spec: { parts: [{ id: 1, size: 1 }] },
      }
  - wait: 30s
  - cluster: eu
    within: 1s
    expect: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { parts: [{ id: 1 }] } }
  - wait: 40s
  - cluster: eu
    expect: *whole
