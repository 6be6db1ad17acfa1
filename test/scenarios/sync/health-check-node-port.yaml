version: 1
name: a Service's allocated healthCheckNodePort is left to each member
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      {
        apiVersion: v1,
        kind: Service,
        metadata: { name: web },
        spec: { type: LoadBalancer, externalTrafficPolicy: Local, ports: [{ port: 80 }] },
      }
  - apply:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        spec: { resourceSelectors: [{ apiVersion: v1, kind: Service }] },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - cluster: eu
    expect: { apiVersion: v1, kind: Service, metadata: { name: web }, spec: { externalTrafficPolicy: Local } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: PlacementSnapshot,
        metadata: { name: p-resource-snapshot-0 },
        spec:
          {
            resources:
              [
                {
                  kind: Service,
                  spec: { healthCheckNodePort: null, clusterIP: null, ports: [{ nodePort: null }] },
                },
              ],
          },
      }
  - crash: now
  - expectQuiet: 5m
