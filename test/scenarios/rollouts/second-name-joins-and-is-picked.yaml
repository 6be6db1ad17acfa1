version: 1
name: a member that joins may be picked before it has shown who it is
invariants: [picks-follow-rule]
seed: 1
clusters:
  - name: hub
  - name: us
  - name: ap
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
            - apiVersion: autoscaling/v2
              kind: HorizontalPodAutoscaler
  - partition: us
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        pick:
          count: 1
  - leave: ap
  - partition: ap
    leadsTo: hub
  - wait: 6m
  - join:
      name: ap
  - wait: 1m
