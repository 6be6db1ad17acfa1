version: 1
name: a member that serves no version of a copy's kind is reported as unread
invariants: [members-converge, status-is-true, reports-name-causes, records-are-exact]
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
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema: { type: object }
  - apply:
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
              openAPIV3Schema: { type: object }
    cluster: eu
  - apply:
      - apiVersion: example.com/v1
        kind: Widget
        metadata: { name: w }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: example.com/v1, kind: Widget }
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
    cluster: eu
  - delete:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
