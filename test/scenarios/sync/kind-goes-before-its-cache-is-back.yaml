version: 1
name: A kind that goes again before its cache is filled is missed by no placement
invariants: [status-is-true]
clusters:
  - name: hub
  - name: eu
controllers: [placement]
steps:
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
            served: true
            storage: true
            schema:
              openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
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
            served: true
            storage: true
            schema:
              openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
    cluster: eu
  - apply:
      - apiVersion: example.com/v1beta1
        kind: Widget
        metadata: { name: w }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: example.com/v1beta1, kind: Widget }
  - wait: 1s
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
    cluster: eu
  - wait: 1m
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: w }
      spec: {}
    cluster: eu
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
            served: true
            storage: false
            schema:
              openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
    cluster: eu
  - wait: 1s
  - delete:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: widgets.example.com }
    cluster: eu
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status:
        conditions:
          - { type: Synced, status: 'False' }
