version: 1
name: the minima stand in for a drained member when its only taker is lost and suspended
invariants:
  - replicas-sum
clusters:
  - name: hub
  - name: lab
  - name: eu
  - name: us
    labels:
      region: us
controllers:
  - placement
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          replicas: 6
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
          maxReplicas: 12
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
  - wait: 2s
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      status:
        replicas: 6
        readyReplicas: 6
    cluster: lab
    subresource: status
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      status:
        replicas: 6
        readyReplicas: 6
    cluster: eu
    subresource: status
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata:
        name: lab
      spec:
        drain: true
  - wait: 2s
  - partition: eu
  - partition: us
  - wait: 6m
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: p
      spec:
        suspend:
          matchLabels:
            region: us
