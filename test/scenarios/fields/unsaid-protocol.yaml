version: 1
name: a port whose protocol is left unsaid gets the default back
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: dns }
        spec:
          selector: { matchLabels: { app: dns } }
          template:
            metadata: { labels: { app: dns } }
            spec:
              containers: [{ name: dns, image: 'dns:1', ports: [{ name: dns, containerPort: 53 }] }]
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }]
          overrides:
            - target: { kind: Deployment }
              patch: [{ op: remove, path: /spec/template/spec/containers/0/ports/0/protocol }]
  - expect: &synced
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - cluster: eu
    manager: kubectl-edit
    patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: dns }
      spec:
        template:
          spec:
            containers:
              - name: dns
                image: 'dns:1'
                ports: [{ name: dns, containerPort: 53, protocol: UDP }]
  - cluster: eu
    expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: dns }
      spec:
        template:
          spec:
            containers: [{ ports: [{ name: dns, containerPort: 53, protocol: TCP }] }]
  - expect: *synced
  - expectQuiet: 3s
