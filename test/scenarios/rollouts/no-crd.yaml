version: 1
name: a hub without the FleetMember CRD works as before
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - delete:
      {
        apiVersion: apiextensions.k8s.io/v1,
        kind: CustomResourceDefinition,
        metadata: { name: fleetmembers.fleetwright.dev },
      }
  - crash: now
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: app },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - expectQuiet: 10m
