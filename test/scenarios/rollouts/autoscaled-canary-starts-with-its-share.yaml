version: 1
name: an autoscaled canary starts with its share of the count, although the others have yet to get theirs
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
          replicas: 4
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: 'web:1' }] }
      - apiVersion: autoscaling/v2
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
  - cluster: lab
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 2 } }
