invariants:
  - drain-keeps-ready
version: 1
name: a drained member that was lost is stopped, however late the hub lets that
  happen
seed: 1
clusters:
  - name: hub
  - name: eu
  - name: us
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
                - name: web
                  image: web:1
      - apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata:
          name: web
        spec:
          maxReplicas: 9
          scaleTargetRef:
            apiVersion: apps/v1
            kind: Deployment
            name: web
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: p
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
            - apiVersion: autoscaling/v2
              kind: HorizontalPodAutoscaler
          replicas:
            mode: Divide
  - wait: 11s
  - cluster: eu
    subresource: status
    patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      status:
        replicas: 12
        readyReplicas: 12
  - wait: 11s
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata:
        name: eu
      spec:
        drain: true
  - partition: eu
  - wait: 7m
  - heal: eu
  - partition: hub
  - wait: 7m
  - heal: hub
  - cluster: eu
    expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 0
controllers:
  - placement
