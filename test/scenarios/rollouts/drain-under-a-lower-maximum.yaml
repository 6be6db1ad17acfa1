version: 1
name: a drained canary gives up its autoscaler once the others run the lower maximum of its revision
clusters:
  - name: hub
  - { name: lab, labels: { ring: canary } }
  - name: eu
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 6
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: 'web:1' }] }
      - &autoscaler
        apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata: { name: web }
        spec:
          minReplicas: 2
          maxReplicas: 6
          scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: apps/v1, kind: Deployment }
            - { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler }
          replicas: { mode: Divide }
          rollout:
            stages:
              - { name: canary, clusterSelector: { matchLabels: { ring: canary } } }
              - { name: prod, approval: true }
            approved: { prod: 0 }
  - wait: 1s
  - cluster: lab
    subresource: status
    patch: &ready
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status: { observedGeneration: 1, replicas: 3, updatedReplicas: 3, readyReplicas: 3 }
  - wait: 1s
  - { cluster: eu, subresource: status, patch: *ready }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata: { name: lab }
      spec: { drain: true }
  - wait: 10s
  - cluster: lab
    expect: &scaler { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: { name: web } }
  - patch: { <<: *autoscaler, spec: { minReplicas: 1, maxReplicas: 2 } }
  - { cluster: lab, expectAbsent: *scaler }
  - cluster: eu
    expect: { <<: *scaler, spec: { maxReplicas: 6 } }
