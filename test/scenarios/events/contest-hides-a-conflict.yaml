version: 1
name: a first copy is not said to be made again while a contest hides its conflict
invariants: [events-are-true, stays-quiet]
seed: 1
clusters:
  - name: hub
  - name: eu
routing:
  home:
    name: hub
    kinds:
      - v1/ConfigMap
      - v1/Secret
  remotes:
    - name: eu
      labels:
        app: web
      kinds:
        - v1/ConfigMap
  routers:
    - kind: v1/ConfigMap
      label: app
      clusterLabel: app
controllers: [placement]
steps:
  - apply:
      - apiVersion: v1
        kind: Service
        metadata: { name: web }
        spec:
          ports:
            - name: http
              port: 80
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
    cluster: eu
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: Service
            name: web
          - apiVersion: apps/v1
            kind: Deployment
            name: web
  - wait: 2s
  - patch:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        internalTrafficPolicy: Local
    cluster: eu
  - wait: 1s
  - patch:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        internalTrafficPolicy: Local
    cluster: eu
  - wait: 1s
  - patch:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        internalTrafficPolicy: Local
    cluster: eu
  - wait: 1s
  - patch:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        internalTrafficPolicy: Local
    cluster: eu
  - wait: 1s
  - patch:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        internalTrafficPolicy: Local
    cluster: eu
  - crash: now
    afterRequests: 1000
  - delete:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
    cluster: eu
