version: 1
name: a Service whose type or only port is changed by hand is put back
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - {
          apiVersion: v1,
          kind: Service,
          metadata: { name: web },
          spec: { selector: { app: web }, ports: [{ port: 80, targetPort: 8080 }] },
        }
      - {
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
    manager: kubectl-edit
    patch:
      {
        apiVersion: v1,
        kind: Service,
        metadata: { name: web },
        spec:
          {
            type: LoadBalancer,
            loadBalancerSourceRanges: ['10.0.0.0/8'],
            externalTrafficPolicy: Local,
            publishNotReadyAddresses: true,
            ports: [{ port: 83, nodePort: 30083 }],
          },
      }
  - cluster: eu
    expect:
      - {
          apiVersion: v1,
          kind: Service,
          metadata: { name: web },
          spec:
            {
              type: ClusterIP,
              loadBalancerSourceRanges: null,
              publishNotReadyAddresses: true,
              ports: [{ port: 80, targetPort: 8080 }],
            },
        }
  - cluster: eu
    manager: kubectl-edit
    patch:
      {
        apiVersion: v1,
        kind: Service,
        metadata: { name: web },
        spec: { type: ExternalName, externalName: example.com },
      }
  - cluster: eu
    expect:
      - { apiVersion: v1, kind: Service, metadata: { name: web }, spec: { type: ClusterIP } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - expectQuiet: 3s
