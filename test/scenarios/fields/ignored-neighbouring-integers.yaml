version: 1
name: an ignored set keeps both of two large integers, of which a rounded record
  says that one is ours
invariants:
  - own-values-stay
seed: 1
clusters:
  - name: hub
  - name: eu
controllers:
  - placement
steps:
  - apply: &a1
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata:
        name: widgets.example.com
      spec:
        group: example.com
        scope: Namespaced
        names:
          plural: widgets
          kind: Widget
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema:
                type: object
                properties:
                  spec:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      ids:
                        type: array
                        items:
                          type: integer
                        x-kubernetes-list-type: set
    cluster: hub
  - apply: *a1
    cluster: eu
  - apply:
      - apiVersion: example.com/v1
        kind: Widget
        metadata:
          name: set
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: p
        spec:
          resourceSelectors:
            - apiVersion: example.com/v1
              kind: Widget
              name: set
          ignoreFields:
            - target:
                kind: Widget
                name: set
              paths:
                - /spec/ids
  - wait: 1s
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: set
        managedFields:
          - {}
    cluster: eu
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: set
      spec:
        ids:
          - 1234567890123456790
    cluster: eu
  - apply:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: set
      spec: {}
  - wait: 1s
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: set
      spec:
        ids:
          - 1234567890123456789
          - 1234567890123456790
    cluster: eu
  - apply:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: set
  - wait: 5s
  - cluster: eu
    expect:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: set
      spec:
        ids:
          - 1234567890123456789
          - 1234567890123456790
