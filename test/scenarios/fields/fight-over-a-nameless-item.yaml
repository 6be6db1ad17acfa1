version: 1
name: a fight over an item without a name shows, whether the item is removed or replaced by its neighbour
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply: &definition
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: widgets.example.com }
      spec:
        group: example.com
        scope: Namespaced
        names: { kind: Widget, plural: widgets }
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
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      parts:
                        type: array
                        x-kubernetes-list-type: map
                        x-kubernetes-list-map-keys: [id]
                        items: { type: object, required: [id], properties: { id: { type: integer } } }
  - { cluster: eu, apply: *definition }
  - apply:
      {
        apiVersion: example.com/v1,
        kind: Widget,
        metadata: { name: w },
        spec: { parts: [{ id: 1 }, { id: 1234567890123456789 }] },
      }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec: { resourceSelectors: [{ apiVersion: example.com/v1, kind: Widget }] }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch:
      {
        apiVersion: example.com/v1,
        kind: Widget,
        metadata: { name: w },
        spec: { parts: [{ id: 1 }, { id: 1234567890123456790 }] },
      }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { parts: [{ id: 1 }] } }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch:
      {
        apiVersion: example.com/v1,
        kind: Widget,
        metadata: { name: w },
        spec: { parts: [{ id: 1 }, { id: 1234567890123456790 }] },
      }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { parts: [{ id: 1 }] } }
  - wait: 2s
  - cluster: eu
    manager: rival
    patch: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { parts: [{ id: 1 }] } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { clusters: [{ name: eu, state: Failed, reason: Contested }] }
