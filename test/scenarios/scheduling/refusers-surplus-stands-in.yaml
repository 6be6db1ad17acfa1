version: 1
name: what a member runs and will not give up stands in for replicas that move
invariants:
  - plans-follow-rule
clusters:
  - name: hub
  - name: eu
  - name: us
  - name: ap
controllers:
  - placement
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          replicas: 5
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
      - apiVersion: fleetwright.dev/v1alpha1
        kind: ClusterPlacement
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
  - wait: 1s
  - failRequests:
      kind: Deployment
      status: 403
      times: 1000
    cluster: eu
  - apply:
      apiVersion: apps/v1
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
                image: web:3
  - wait: 4m
  - wait: 70s
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata:
        name: p
      spec:
        resourceSelectors:
          - apiVersion: apps/v1
            kind: Deployment
        replicas:
          mode: Divide
          preferences:
            eu:
              weight: 3
            us:
              weight: 0
              minReplicas: 1
  - wait: 5s
