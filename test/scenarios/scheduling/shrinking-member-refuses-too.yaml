version: 1
name: A member that begins to refuse beside an overdue one is asked for the same as before
invariants: [converges, status-is-true, replicas-sum]
clusters:
  - name: hub
  - name: eu
  - name: us
controllers: [placement]
steps:
  - apply:
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: apps/v1, kind: Deployment }
          replicas: { mode: Divide }
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        replicas: 12
        selector:
          matchLabels: { app: web }
        template:
          metadata:
            labels: { app: web }
          spec:
            containers:
              - { name: web, image: web:3 }
  - wait: 6m
  - failRequests: { kind: Deployment, status: 403, times: 1000 }
    cluster: eu
  - failRequests: { kind: Deployment, status: 403, times: 1000 }
    cluster: us
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - { apiVersion: apps/v1, kind: Deployment }
        replicas:
          mode: Divide
          preferences:
            eu: { weight: 2, maxReplicas: 4 }
            us: { weight: 2 }
  - wait: 12m
