version: 1
name: a repair may count a removed map by its keys, beside fields that were only taken
invariants: [events-are-true, stays-quiet]
seed: 1
clusters:
  - name: hub
  - name: eu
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
                  image: web:1
                  readinessProbe:
                    httpGet:
                      port: http
              volumes:
                - name: cache
              nodeSelector:
                disk: ssd
                zone: hub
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
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            containers:
              - name: web
                image: web:1
    afterRequests: 1000
    cluster: eu
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            nodeSelector: null
            containers:
              - name: web
                image: web:1
                readinessProbe:
                  httpGet:
                    port: http
    cluster: eu
