version: 1
name: A drain may begin on what a stale list and its late watch show
invariants: [drain-keeps-ready, members-converge]
seed: 1
clusters:
  - name: hub
  - name: lab
  - name: eu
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
                  image: web:1
      - apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata: { name: web }
        spec:
          maxReplicas: 9
          scaleTargetRef:
            apiVersion: apps/v1
            kind: Deployment
            name: web
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
            - apiVersion: autoscaling/v2
              kind: HorizontalPodAutoscaler
          replicas:
            mode: Divide
  - wait: 11s
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status:
        replicas: 12
        readyReplicas: 12
    cluster: lab
    subresource: status
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status:
        replicas: 12
        readyReplicas: 12
    cluster: us
    subresource: status
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        suspend:
          matchLabels:
            ring: canary
  - partition: eu
  - wait: 40s
  - staleReads: 3m
    cluster: us
  - crash: now
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        suspend: null
    afterRequests: 20
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata: { name: lab }
      spec:
        drain: true
    afterRequests: 28
  - wait: 10s
