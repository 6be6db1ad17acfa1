version: 1
name: what was seized for one revision is wanted by the next
invariants: [takes-only-needed, members-converge]
seed: 1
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
                      selector:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        x-kubernetes-map-type: atomic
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
          - name: v2
            served: false
            storage: false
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
                      selector:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        x-kubernetes-map-type: atomic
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
      metadata: { name: widgets.example.com }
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
                      selector:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        x-kubernetes-map-type: atomic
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
          - name: v2
            served: false
            storage: false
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
                      selector:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        x-kubernetes-map-type: atomic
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
      - apiVersion: example.com/v1
        kind: Widget
        metadata: { name: emptied }
        spec:
          size: 2
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: example.com/v1
              kind: Widget
              name: emptied
  - wait: 1s
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: emptied
        managedFields:
          - {}
    cluster: eu
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: emptied }
      spec:
        parts:
          - id: 1
            size: 1
    cluster: eu
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: emptied }
      spec:
        parts:
          - id: 1
  - wait: 1s
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: emptied }
      spec:
        size: null
        parts: null
  - wait: 1s
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: emptied }
      spec:
        parts:
          - id: 1
