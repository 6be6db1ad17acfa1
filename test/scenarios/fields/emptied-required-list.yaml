version: 1
name: a required list is emptied, although the member has added a field to its last item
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
                required: [parts]
                properties:
                  size: { type: integer }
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
  - wait: 1s
  - apply:
      - &widget { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, parts: [{ id: 1 }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors: [{ apiVersion: example.com/v1, kind: Widget }]
  - cluster: eu
    expect: *widget
  - cluster: eu
    patch: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, parts: [{ id: 1, size: 9 }] }
  - patch: &emptied { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, size: 2, parts: [] }
  - cluster: eu
    expect: *emptied
