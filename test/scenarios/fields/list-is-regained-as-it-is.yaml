version: 1
name: A list that differs only in an ignored value is not fought over
invariants: [fights-slow-down, members-converge]
seed: 1
clusters:
  - name: hub
  - name: us
controllers: [placement]
steps:
  - apply:
      - apiVersion: apps/v1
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
              tolerations:
                - key: tier
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - apiVersion: apps/v1
            kind: Deployment
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        ignoreFields:
          - target:
              kind: Deployment
              name: web
            paths:
              - /spec/template/spec/tolerations/0/value
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            tolerations:
              - key: pool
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
                readinessProbe:
                  httpGet:
                    port: http
            tolerations:
              - key: pool
                operator: Equal
                effect: NoSchedule
              - key: tier
                operator: Equal
                value: web
                effect: NoSchedule
    afterRequests: 1000
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
    afterRequests: 1000
    optional: true
    cluster: eu
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            tolerations:
              - key: tier
    cluster: us
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            tolerations:
              - key: gpu
    afterRequests: 1000
    cluster: us
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            tolerations:
              - key: pool
                operator: Equal
                value: hub
                effect: NoSchedule
              - key: tier
                operator: Equal
                value: web
                effect: NoSchedule
            containers:
              - name: web
                image: web:1
    afterRequests: 1000
    cluster: us
  - wait: 1s
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            tolerations: null
    cluster: us
