version: 1
name: to put back an item without a name counts in the fight over its field
invariants:
  - fights-slow-down
clusters:
  - name: hub
  - name: eu
controllers:
  - placement
steps:
  - apply:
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
                      parts:
                        type: array
                        items:
                          type: object
                          required:
                            - id
                          properties:
                            id:
                              type: integer
                            size:
                              type: integer
                        x-kubernetes-list-type: map
                        x-kubernetes-list-map-keys:
                          - id
    cluster: hub
  - apply:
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
                      parts:
                        type: array
                        items:
                          type: object
                          required:
                            - id
                          properties:
                            id:
                              type: integer
                            size:
                              type: integer
                        x-kubernetes-list-type: map
                        x-kubernetes-list-map-keys:
                          - id
    cluster: eu
  - apply:
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: p
        spec:
          resourceSelectors:
            - apiVersion: example.com/v1
              kind: Widget
              name: keyed
  - apply:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: keyed
      spec:
        parts:
          - id: 1
          - id: 2
            size: 2
  - wait: 1s
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: keyed
      spec:
        parts:
          - id: 2
    cluster: eu
  - wait: 1s
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: keyed
      spec:
        parts: null
    cluster: eu
  - wait: 1s
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: keyed
      spec:
        parts:
          - id: 1
    cluster: eu
  - wait: 1s
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: keyed
      spec:
        parts:
          - id: 1
    cluster: eu
  - wait: 1s
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: keyed
      spec:
        parts: null
    cluster: eu
  - wait: 2m
