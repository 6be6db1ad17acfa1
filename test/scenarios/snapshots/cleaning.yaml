version: 1
name: what belongs to the hub reaches no member and makes no revision
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      apiVersion: v1
      kind: Service
      metadata:
        name: web
        finalizers: [example.com/hold]
        annotations: { kubectl.kubernetes.io/last-applied-configuration: '{}' }
      spec:
        type: NodePort
        ports: [{ name: chosen, port: 80, nodePort: 30080 }, { name: allocated, port: 81 }]
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      spec:
        resourceSelectors:
          - { apiVersion: v1, kind: Service }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: PlacementSnapshot
      metadata: { name: app-resource-snapshot-0 }
      spec:
        resources:
          - metadata: { name: web, uid: null, finalizers: null, annotations: null, managedFields: null }
            spec:
              clusterIP: null
              clusterIPs: null
              ports: [{ port: 80, nodePort: 30080 }, { port: 81, nodePort: null }]
            status: null
  - cluster: eu
    expect: { apiVersion: v1, kind: Service, metadata: { name: web, finalizers: null } }
  - patch: { apiVersion: v1, kind: Service, metadata: { name: web, finalizers: null } }
  - expectQuiet: 10m
  - expectCount: { apiVersion: fleetwright.dev/v1alpha1, kind: PlacementSnapshot, count: 1 }
