version: 1
name: a member that refuses and holds nothing leaves the plan once it is
  drained, even in an outage
invariants:
  - records-are-exact
clusters:
  - name: hub
  - name: lab
  - name: us
controllers:
  - placement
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
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: p
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
          replicas:
            mode: Divide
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
                image: web:1
    cluster: lab
  - wait: 2s
  - partition: lab
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata:
        name: lab
      spec:
        drain: true
    afterRequests: 1000
  - wait: 10s
