version: 1
name: a drained member that gets a revision with a lower count sheds its replicas once
invariants: [converges, drain-keeps-ready, stays-quiet]
seed: 1
clusters:
  - name: hub
  - name: lab
    labels:
      ring: canary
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
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
          replicas:
            mode: Divide
            preferences:
              '*':
                weight: 1
              eu:
                weight: 2
          rollout:
            stages:
              - name: canary
                clusterSelector:
                  matchLabels:
                    ring: canary
              - name: prod
                maxConcurrent: 1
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
    cluster: eu
    subresource: status
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        replicas: 4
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
                image: web:2
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata: { name: lab }
      spec:
        drain: true
