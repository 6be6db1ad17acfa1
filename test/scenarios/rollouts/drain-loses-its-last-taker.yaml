version: 1
name: a drain under an autoscaler stops nothing when its last taker is drained too
clusters:
  - { name: hub }
  - { name: lab, labels: { ring: canary, region: eu } }
  - { name: eu, labels: { region: eu } }
  - { name: us, labels: { region: us } }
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
          minReplicas: 2
          maxReplicas: 6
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
            method: Federation
            preferences:
              '*':
                weight: 1
              eu:
                weight: 1
  - { wait: 11s }
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      status:
        observedGeneration: 99
        replicas: 12
        updatedReplicas: 12
        readyReplicas: 12
    cluster: lab
    subresource: status
  - { wait: 11s }
  - {
      patch:
        {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: FleetMember,
          metadata: { name: lab },
          spec: { drain: true },
        },
    }
  - wait: 2s
  - {
      patch:
        {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: FleetMember,
          metadata: { name: eu },
          spec: { drain: true },
        },
    }
  - wait: 2s
  - {
      patch:
        {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: FleetMember,
          metadata: { name: us },
          spec: { drain: true },
        },
    }
  - wait: 2s
  - cluster: lab
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 2 } }
