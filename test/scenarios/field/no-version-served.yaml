version: 1
name: a deletion waits while a member serves no version of a copy's kind
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply: &served
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: widgets.example.com }
      spec:
        group: example.com
        scope: Namespaced
        names: { plural: widgets, kind: Widget }
        versions:
          - { name: v1, served: true, storage: true, schema: &schema { openAPIV3Schema: { type: object } } }
  - { cluster: eu, apply: *served }
  - apply:
      - &widget { apiVersion: example.com/v1, kind: Widget, metadata: { name: w } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec: { resourceSelectors: [{ apiVersion: example.com/v1, kind: Widget }] }
  - { cluster: eu, expect: *widget }
  - cluster: eu
    patch:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: widgets.example.com }
      spec: { versions: [{ name: v1, served: false, storage: true, schema: *schema }] }
  - delete: &placement { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - wait: 1m
  - expect: *placement
  - { cluster: eu, apply: *served }
  - expectAbsent: *placement
  - { cluster: eu, expectAbsent: *widget }
