version: 1
name: a workload that a placed autoscaler targets is left to the members' autoscalers
clusters:
  - name: hub
  - name: eu
  - name: us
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
      - apiVersion: autoscaling/v2
        kind: HorizontalPodAutoscaler
        metadata: { name: web }
        spec:
          scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
          minReplicas: 3
          maxReplicas: 12
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: web }
        spec:
          resourceSelectors:
            - { apiVersion: apps/v1, kind: Deployment }
            - { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler }
          replicas: { mode: Divide, preferences: { eu: { weight: 2 }, us: { weight: 1 } } }
  - cluster: eu
    expect:
      {
        apiVersion: autoscaling/v2,
        kind: HorizontalPodAutoscaler,
        metadata: { name: web },
        spec: { minReplicas: 2, maxReplicas: 8 },
      }
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web } }
  - cluster: eu
    manager: kube-controller-manager
    patch: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 7 } }
  - wait: 1m
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 7 } }
  - name: a new image and count on the hub bring only the image
    patch:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { replicas: 3, template: { spec: { containers: [{ name: web, image: 'web:2' }] } } },
      }
  - cluster: eu
    expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        spec: { replicas: 7, template: { spec: { containers: [{ image: 'web:2' }] } } },
      }
  - crash: now
  - expectQuiet: 10m
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 7 } }
