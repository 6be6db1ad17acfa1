version: 1
name: a placement says so when the hub stops serving its version
clusters: [{ name: hub }, { name: eu, labels: { r: eu } }]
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
          - name: v1beta1
            served: true
            storage: true
            schema:
              openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
  - cluster: eu
    apply: *widgets
  - apply:
      - apiVersion: example.com/v1beta1
        kind: Widget
        metadata: { name: w }
        spec: { s: 1 }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec: { resourceSelectors: [{ apiVersion: example.com/v1beta1, kind: Widget }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - apply:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: widgets.example.com }
      spec:
        group: example.com
        scope: Namespaced
        names: { plural: widgets, kind: Widget }
        versions:
          - name: v1beta1
            served: false
            storage: false
            schema:
              openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Snapshotted, status: 'False' }] }
  - cluster: eu
    expect: { apiVersion: example.com/v1beta1, kind: Widget, metadata: { name: w } }
