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
