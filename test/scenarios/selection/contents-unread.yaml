version: 1
name: a kind that the hub fails to list, or hides, costs no copy
clusters: [{ name: hub }, { name: eu }]
steps:
  - cluster: eu
    apply: &definition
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
  - namespace: shop
    apply:
      - *definition
      - { apiVersion: v1, kind: Namespace, metadata: { name: shop } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
      - { apiVersion: example.com/v1, kind: Widget, metadata: { name: w } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: ClusterPlacement
        metadata: { name: shop }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: Namespace, name: shop, withContents: true }]
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: shop }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - failRequests: { verb: discover, status: 503, times: 3 }
  - failRequests: { verb: list, kind: Widget, status: 500, times: 4 }
  - crash: now
  - expectQuiet: 2m
  - patch:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: widgets.example.com }
      spec:
        versions:
          - name: v1
            served: false
            storage: true
            schema: { openAPIV3Schema: { type: object } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: shop }
      status: { revision: 0, conditions: [{ type: Snapshotted, status: 'False' }] }
  - wait: 2m
  - cluster: eu
    namespace: shop
    expect:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
      - { apiVersion: example.com/v1, kind: Widget, metadata: { name: w } }
  - apply: *definition
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: shop }
      status: { revision: 0, conditions: [{ type: Snapshotted, status: 'True' }] }
