version: 1
name: A placement that is made again yields to an elder that the cache has not seen
invariants: [writes-only-wanted, members-converge]
seed: 1
clusters:
  - name: hub
  - name: eu
    labels:
      region: eu
controllers: [placement]
steps:
  - apply:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: b, namespace: shop }
      - apiVersion: v1
        kind: Secret
        metadata: { name: s, namespace: shop }
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web, namespace: shop }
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
                  envFrom:
                    - configMapRef:
                        name: a
                    - secretRef:
                        name: s
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: api, namespace: shop }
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
                  envFrom:
                    - secretRef:
                        name: s
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: q, namespace: shop }
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
              name: api
  - wait: 6m
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p, namespace: shop }
      spec:
        resourceSelectors:
          - apiVersion: apps/v1
            kind: Deployment
            name: web
            withDependencies: true
  - delete:
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: q, namespace: shop }
    optional: true
  - wait: 1s
  - staleReads: 3m
    cluster: hub
  - crash: now
  - delete:
      apiVersion: v1
      kind: Secret
      metadata: { name: s, namespace: shop }
    cluster: eu
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: q, namespace: shop }
      spec:
        resourceSelectors:
          - apiVersion: apps/v1
            kind: Deployment
            name: api
            withDependencies: true
  - wait: 4m
