version: 1
name: an elder whose objects the hub refuses to show is passed over
invariants: [writes-only-wanted]
seed: 1
clusters:
  - name: hub
  - name: eu
  - name: us
controllers: [placement]
steps:
  - apply:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
  - apply:
      - apiVersion: v1
        kind: Secret
        metadata: { name: s, namespace: shop }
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
                    - configMapRef:
                        name: a
                    - configMapRef:
                        name: b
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
              withDependencies: true
  - wait: 1s
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: all }
      spec:
        resourceSelectors:
          - apiVersion: apps/v1
            kind: Deployment
            name: api
            withDependencies: true
  - staleReads: 3m
    cluster: eu
  - crash: now
  - wait: 3m
  - delete:
      apiVersion: v1
      kind: Secret
      metadata: { name: s, namespace: shop }
    cluster: eu
  - failRequests:
      status: 403
      times: 1
    afterRequests: 27
    cluster: hub
  - wait: 5m
