version: 1
name: a member may reorder list items that are each ignored whole
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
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
                - name: main
                  image: web:1
              tolerations:
                - key: pool
                  value: hub
                - key: tier
                  value: hub
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: app
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
          ignoreFields:
            - target:
                kind: Deployment
              paths:
                - /spec/template/spec/tolerations/0
                - /spec/template/spec/tolerations/1
  - wait: 1s
  - cluster: eu
    patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        template:
          spec:
            tolerations:
              - key: tier
                value: own
              - key: pool
                value: own
  - wait: 30s
  - name: only the member's own edit has changed the spec
    cluster: eu
    expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
        generation: 2
