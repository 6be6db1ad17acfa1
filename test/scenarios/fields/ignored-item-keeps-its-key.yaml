version: 1
name: an ignored item of which we own a part is sent with its key
invariants: [members-converge]
seed: 1
clusters:
  - name: hub
  - name: us
controllers: [placement]
steps:
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - apiVersion: apps/v1
            kind: Deployment
        whenExists: Adopt
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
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
                image: web:2
                env:
                  - name: MODE
                    value: a
            volumes:
              - name: cache
  - delete:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
    afterRequests: 1000
    cluster: us
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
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
                env:
                  - name: MODE
                    valueFrom:
                      fieldRef:
                        fieldPath: metadata.name
    cluster: us
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: unrelated }
    cluster: hub
    afterRequests: 3
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            volumes:
              - name: cache
    afterRequests: 5
    cluster: us
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        ignoreFields:
          - target:
              apiVersion: apps/v1
              kind: Deployment
              name: web
            paths:
              - /spec/template/spec/containers/0/env
