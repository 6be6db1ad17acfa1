version: 1
name: a count that rises during a drain is no loss of readiness
clusters: [{ name: hub }, { name: eu }, { name: us }, { name: lab }]
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        replicas: 6
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: c, image: 'web:1' }] }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }]
        replicas:
          mode: Divide
          preferences: { '*': { weight: 1 }, us: { weight: 1, maxReplicas: 3 } }
  - wait: 1s
  - cluster: eu
    subresource: status
    patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status: { observedGeneration: 1, replicas: 2, updatedReplicas: 2, readyReplicas: 2 }
  - cluster: us
    subresource: status
    patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status: { observedGeneration: 1, replicas: 2, updatedReplicas: 2, readyReplicas: 2 }
  - cluster: lab
    subresource: status
    patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status: { observedGeneration: 1, replicas: 2, updatedReplicas: 2, readyReplicas: 2 }
  - wait: 1s
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata: { name: lab }
      spec: { drain: true }
  - wait: 1s
  - cluster: eu
    subresource: status
    patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status: { observedGeneration: 2, replicas: 2, updatedReplicas: 2, readyReplicas: 2 }
  - cluster: us
    subresource: status
    patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      status: { observedGeneration: 2, replicas: 2, updatedReplicas: 2, readyReplicas: 2 }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Available, status: 'True' }] }
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        replicas: 9
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: c, image: 'web:1' }] }
  - wait: 2s
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Available, status: Unknown }] }
