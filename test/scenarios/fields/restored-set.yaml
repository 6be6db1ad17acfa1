version: 1
name: an item that a member has added to a set is no drift, even after a restore has lost managedFields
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
                  ids: { type: array, items: { type: integer }, x-kubernetes-list-type: set }
  - cluster: eu
    apply: *definition
  - wait: 1s
  - apply:
      - &widget { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, ids: [1] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors: [{ apiVersion: example.com/v1, kind: Widget }]
  - cluster: eu
    expect: *widget
  - cluster: eu
    patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: w, managedFields: [{}] }
      ids: [1, 2]
  - wait: 5s
  - cluster: eu
    expect: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, ids: [1, 2] }
  - cluster: eu
    expectEvents: { regarding: { kind: Widget, name: w }, reason: DriftRepaired, count: 0 }
