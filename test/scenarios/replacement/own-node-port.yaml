version: 1
name: a Service is replaced although its copy holds the node port
clusters: [{ name: hub }, { name: eu, labels: { r: eu } }]
steps:
  - apply:
      - apiVersion: v1
        kind: Service
        metadata: { name: s }
        spec:
          selector: { app: s }
          ports: [{ name: http, port: 80, nodePort: 30080 }]
          type: LoadBalancer
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec: { resourceSelectors: [{ apiVersion: v1, kind: Service }] }
  - expect: &synced
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - delete: { apiVersion: v1, kind: Service, metadata: { name: s } }
  - apply:
      apiVersion: v1
      kind: Service
      metadata: { name: s }
      spec:
        selector: { app: s }
        ports: [{ name: http, port: 80, nodePort: 30080 }]
        type: LoadBalancer
        loadBalancerClass: example.com/lb
  - cluster: eu
    expect:
      apiVersion: v1
      kind: Service
      metadata: { name: s }
      spec:
        type: LoadBalancer
        ports: [{ name: http, port: 80, nodePort: 30080 }]
        loadBalancerClass: example.com/lb
  - expect: *synced
