version: 1
name: a drained member's minimum counts while nobody can take over
invariants: [replicas-sum]
seed: 1
clusters:
  - name: hub
  - name: lab
    labels:
      ring: canary
  - name: eu
  - name: us
    labels:
      region: us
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
          minReplicas: 2
          maxReplicas: 6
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
          rollout:
            stages:
              - name: canary
                clusterSelector:
                  matchLabels:
                    ring: canary
                soak: 3m
            deadline: 30s
  - wait: 11s
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status:
        observedGeneration: 99
        replicas: 12
        updatedReplicas: 12
        readyReplicas: 12
    cluster: lab
    subresource: status
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        suspend:
          matchLabels:
            region: us
  - partition: eu
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata: { name: lab }
      spec:
        drain: true
  - partition: us
  - wait: 10m
