version: 1
name: A drained member that was a second name has lost its autoscaler, and is stopped when it returns
invariants: [drain-keeps-ready, cordon-holds, plans-around-closures]
clusters:
  - name: hub
  - name: eu
  - name: us
controllers: [placement]
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 6
          selector:
            matchLabels: { app: web }
          template:
            metadata:
              labels: { app: web }
            spec:
              containers:
                - { name: web, image: web:1 }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: apps/v1, kind: Deployment }
            - { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler }
          replicas: { mode: Divide }
  - wait: 11s
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status: { replicas: 2, readyReplicas: 2 }
    cluster: eu
    subresource: status
  - wait: 1s
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata: { name: us }
      spec: { drain: true }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata: { name: eu }
      spec: { drain: true }
    afterRequests: 1000
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: { name: web }
      spec:
        maxReplicas: 2
        scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  - partition: eu
    leadsTo: hub
  - wait: 70s
  - heal: eu
  - expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec: { replicas: 0 }
    cluster: eu
