version: 1
name: edits are reverted in a map of zeros, and in stringData that two managers apply
clusters:
  - name: hub
  - name: eu
steps:
  - apply: &widgets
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
              openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
  - cluster: eu
    apply: *widgets
  - apply:
      - &widget
        apiVersion: example.com/v1
        kind: Widget
        metadata: { name: w }
        spec: { limits: { size: 0 } }
      - { apiVersion: v1, kind: Secret, metadata: { name: s } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: example.com/v1, kind: Widget }
            - { apiVersion: v1, kind: Secret }
          overrides:
            - target: { kind: Secret }
              patch: [{ op: add, path: /stringData, value: { k: hub } }]
  - cluster: eu
    expect:
      - *widget
      - &secret { apiVersion: v1, kind: Secret, metadata: { name: s }, data: { k: aHVi } }
  - name: all that is wanted of the map is a zero
    cluster: eu
    patch: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { limits: { size: 5 } } }
  - cluster: eu
    expect: *widget
  - name: another manager applies stringData too
    cluster: eu
    manager: local-team
    apply: { apiVersion: v1, kind: Secret, metadata: { name: s }, stringData: { k: own } }
  - cluster: eu
    expect: *secret
  - name: the map of zeros is removed
    cluster: eu
    patch: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { limits: null } }
  - cluster: eu
    expect: *widget
