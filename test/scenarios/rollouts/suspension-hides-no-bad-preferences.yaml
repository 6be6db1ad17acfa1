version: 1
name: preferences that leave no place are reported while the only member is suspended
invariants: [status-is-true, members-converge]
seed: 1
clusters:
  - name: hub
  - name: eu
controllers: [placement]
steps:
  - apply:
      - apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata: { name: web }
        spec:
          maxReplicas: 6
          scaleTargetRef:
            apiVersion: apps/v1
            kind: Deployment
            name: web
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: autoscaling/v2
              kind: HorizontalPodAutoscaler
  - wait: 1s
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        suspend: {}
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - apiVersion: autoscaling/v2
            kind: HorizontalPodAutoscaler
        replicas:
          mode: Divide
          rebalance: true
          preferences:
            eu:
              weight: 0
            us:
              weight: 5
