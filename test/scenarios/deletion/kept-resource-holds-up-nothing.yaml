version: 1
name: a custom resource that the hub keeps holds up no delete, even if it cannot
  be let go
invariants:
  - writes-in-order
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - apiVersion: apiextensions.k8s.io/v1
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
                              tags:
                                type: object
                                additionalProperties:
                                  type: integer
                          x-kubernetes-list-type: map
                          x-kubernetes-list-map-keys:
                            - id
                        crate:
                          type: object
                          required:
                            - parts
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
                                  tags:
                                    type: object
                                    additionalProperties:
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
                              tags:
                                type: object
                                additionalProperties:
                                  type: integer
                          x-kubernetes-list-type: map
                          x-kubernetes-list-map-keys:
                            - id
                        crate:
                          type: object
                          required:
                            - parts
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
                                  tags:
                                    type: object
                                    additionalProperties:
                                      type: integer
                              x-kubernetes-list-type: map
                              x-kubernetes-list-map-keys:
                                - id
      - apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata:
          name: namespaces.example.com
        spec:
          group: example.com
          scope: Namespaced
          names:
            plural: namespaces
            kind: Namespace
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
                              tags:
                                type: object
                                additionalProperties:
                                  type: integer
                          x-kubernetes-list-type: map
                          x-kubernetes-list-map-keys:
                            - id
                        crate:
                          type: object
                          required:
                            - parts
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
                                  tags:
                                    type: object
                                    additionalProperties:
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
                              tags:
                                type: object
                                additionalProperties:
                                  type: integer
                          x-kubernetes-list-type: map
                          x-kubernetes-list-map-keys:
                            - id
                        crate:
                          type: object
                          required:
                            - parts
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
                                  tags:
                                    type: object
                                    additionalProperties:
                                      type: integer
                              x-kubernetes-list-type: map
                              x-kubernetes-list-map-keys:
                                - id
  - apply:
      - apiVersion: example.com/v1
        kind: Widget
        metadata:
          name: w
      - apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          selector:
            matchLabels:
              app: web
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: web:1
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata:
        name: all
      spec:
        resourceSelectors:
          - apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            name: widgets.example.com
          - apiVersion: example.com/v1
            kind: Widget
          - apiVersion: apps/v1
            kind: Deployment
  - partition: eu
    afterRequests: 1000
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: w
        annotations:
          fleetwright.dev/keep: 'true'
  - heal: eu
    afterRequests: 1000
  - delete:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata:
        name: all
  - mutate:
      kind: Widget
      patch:
        metadata:
          labels:
            not a key: refused
    cluster: eu
  - wait: 10s
