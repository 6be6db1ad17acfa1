version: 1
name: Deployments, ReplicaSets and Jobs get their Pods
# Without nodes no model runs workloads, so they are the operator's alone. Their Pods stay pending.
clusters: [{ name: hub }]
steps:
  - apply:
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: default } }
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 2
          strategy: { type: Recreate }
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web, release: one } }
            spec: { containers: [{ name: web, image: 'web:1' }] }
      - apiVersion: batch/v1
        kind: Job
        metadata: { name: report }
        spec:
          parallelism: 2
          completions: 4
          template:
            metadata: { labels: { app: report } }
            spec: { restartPolicy: Never, containers: [{ name: report, image: 'report:1' }] }
  - expectCount: { apiVersion: v1, kind: Pod, labelSelector: app, count: 4 }
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec: { template: { metadata: { labels: { release: two } } } }
  - expectCount: { apiVersion: v1, kind: Pod, labelSelector: release=two, count: 2 }
  - patch: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 3 } }
  - expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, status: { updatedReplicas: 3 } }
  - expect: { apiVersion: batch/v1, kind: Job, metadata: { name: report }, status: { active: 2 } }
