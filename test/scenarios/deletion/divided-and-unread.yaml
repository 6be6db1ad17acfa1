version: 1
name: A deleted placement waits for a member that cannot be read, and asks it for no share
invariants: [records-are-exact, deletion-leaves-nothing]
clusters:
  - name: hub
  - name: ap
controllers: [placement]
steps:
  - apply:
      - apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata: { name: web }
        spec:
          maxReplicas: 9
          scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: autoscaling/v2
              kind: HorizontalPodAutoscaler
          replicas:
            mode: Divide
  - wait: 1s
  - failRequests: { kind: HorizontalPodAutoscaler, times: 8, status: 502 }
    cluster: ap
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: p } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status:
        clusters:
          - { name: ap, state: Failed, reason: ReadFailed }
  - wait: 2m
  - expectAbsent: { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: { name: web } }
    cluster: ap
