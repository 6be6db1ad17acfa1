version: 1
name: pods of a lost node turn unready, are evicted after 5 minutes, and wait for room
controllers: []
clusters:
  - { name: hub, nodes: 2, podsPerNode: 3 }
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        replicas: 5
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: web, image: 'web:1' }] }
  - expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web, generation: 1, annotations: { deployment.kubernetes.io/revision: '1' } }
      status: { observedGeneration: 1, readyReplicas: 5, unavailableReplicas: null }
  - stopNode: node-0
  - within: 1m
    expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status: { readyReplicas: 2, unavailableReplicas: 3, conditions: [{ type: Available, status: 'False' }] }
  - wait: 295s
  - { within: 1ms, expectCount: { apiVersion: v1, kind: Pod, count: 5 } }
  - wait: 1m
  - name: three stay Terminating, and one of their replacements fits
    expectCount: { apiVersion: v1, kind: Pod, count: 8 }
  - expect:
      {
        apiVersion: apps/v1,
        kind: Deployment,
        metadata: { name: web },
        status: { replicas: 5, readyReplicas: 3 },
      }
  - startNode: node-0
  - expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, status: { readyReplicas: 5 } }
  - expectCount: { apiVersion: v1, kind: Pod, count: 5 }
