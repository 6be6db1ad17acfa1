version: 1
name: an ignored map stays when the member has replaced all that is in it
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
              openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
  - cluster: eu
    apply: *definition
  - wait: 1s
  - apply:
      - &widget
        apiVersion: example.com/v1
        kind: Widget
        metadata: { name: w }
        spec: { size: 1, tuning: { threads: 1 } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors: [{ apiVersion: example.com/v1, kind: Widget }]
  - cluster: eu
    expect: *widget
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        ignoreFields: [{ target: { kind: Widget }, paths: [/spec/tuning] }]
  - wait: 1s
  - cluster: eu
    patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: w }
      spec: { tuning: { threads: 8 } }
  - patch: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { size: 2 } }
  - cluster: eu
    expect:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: w }
      spec: { size: 2, tuning: { threads: 8 } }
  - expectQuiet: 3s
