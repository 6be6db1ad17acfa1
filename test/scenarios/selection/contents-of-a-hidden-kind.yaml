version: 1
name: A placed kind that the hub defines and does not serve halts a namespace's contents
invariants: [revisions-follow-hub, status-is-true]
clusters:
  - name: hub
controllers: [placement]
steps:
  - apply:
      - apiVersion: apiextensions.k8s.io/v1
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
      - apiVersion: v1
        kind: Namespace
        metadata: { name: shop }
      - apiVersion: example.com/v1
        kind: Widget
        metadata: { name: w }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: ClusterPlacement
        metadata: { name: shop }
        spec:
          resourceSelectors:
            - { apiVersion: v1, kind: Namespace, name: shop, withContents: true }
    namespace: shop
  - wait: 1s
  - patch:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: widgets.example.com }
      spec:
        versions:
          - name: v1
            served: false
            storage: true
            schema:
              openAPIV3Schema: { type: object }
  - wait: 1m
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: shop }
      status:
        conditions:
          - { type: Snapshotted, status: 'False', reason: UnknownKind }
