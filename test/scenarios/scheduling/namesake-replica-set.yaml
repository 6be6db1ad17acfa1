version: 1
name: the pods of a ReplicaSet that is named and labelled like a Deployment's are not that Deployment's
invariants: [readiness-is-true]
clusters:
  - name: hub
  - name: eu
    nodes: 1
    podsPerNode: 2
controllers: [placement]
steps:
  - cluster: eu
    apply:
      - apiVersion: apps/v1
        kind: ReplicaSet
        metadata: { name: web-old }
        spec:
          selector:
            matchLabels: { app: web }
          template:
            metadata:
              labels: { app: web }
            spec:
              containers:
                - { name: web, image: web:1 }
  - wait: 5s
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 2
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
          replicas: { mode: Divide }
  - wait: 70s
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 1 } }
