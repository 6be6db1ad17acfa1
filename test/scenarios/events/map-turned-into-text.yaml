version: 1
name: the repair of a map of zeros is announced, even on a restored copy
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
      { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { limits: { retries: 0 } } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec: { resourceSelectors: [{ apiVersion: example.com/v1, kind: Widget }] }
  - wait: 2s
  - cluster: eu
    patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: w, managedFields: [{}] }
      spec: { limits: none }
  - cluster: eu
    expectEvents: { regarding: { kind: Widget, name: w }, reason: DriftRepaired, count: 1 }
