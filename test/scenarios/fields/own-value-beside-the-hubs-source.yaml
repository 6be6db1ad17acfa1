version: 1
name: an ignored value that cannot stand beside the hub's valueFrom fails the member
invariants: [status-is-true]
clusters:
  - name: hub
  - name: eu
controllers: [placement]
steps:
  - apply:
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: apps/v1, kind: Deployment, name: env }
          ignoreFields:
            - target: { kind: Deployment, name: env }
              paths:
                - /spec/template/spec/containers/0/env/1/value
                - /spec/template/spec/containers/0/env/2
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: env }
      spec:
        selector:
          matchLabels: { app: web }
        template:
          metadata:
            labels: { app: web }
          spec:
            containers:
              - name: web
                image: web:1
                env:
                  - { name: B, value: hub }
  - wait: 1s
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: env }
      spec:
        selector:
          matchLabels: { app: web }
        template:
          metadata:
            labels: { app: web }
          spec:
            containers:
              - name: web
                image: web:1
                env:
                  - { name: A }
                  - name: B
                    valueFrom:
                      fieldRef: { fieldPath: metadata.name }
