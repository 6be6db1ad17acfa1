version: 1
name: A drained member keeps its share when every address leads to the hub
invariants: [plans-around-closures, replicas-sum]
seed: 1
clusters:
  - name: hub
  - name: lab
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
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
          replicas:
            mode: Divide
  - wait: 1s
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata: { name: lab }
      spec:
        drain: true
  - partition: us
    leadsTo: hub
  - wait: 5s
  - partition: lab
    leadsTo: hub
  - wait: 10s
