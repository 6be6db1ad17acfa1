# A claim that is marked to be kept outlives its source and its placement.
version: 1
name: kept claim
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - &claim {
          apiVersion: v1,
          kind: PersistentVolumeClaim,
          metadata: { name: data, annotations: { fleetwright.dev/keep: 'true' } },
          spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } },
        }
      - &p {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: PersistentVolumeClaim }] },
        }
  - { cluster: eu, expect: *claim }
  - delete: *claim
  - wait: 1s
  - delete: *p
  - expectAbsent: *p
  - {
      cluster: eu,
      expect:
        {
          apiVersion: v1,
          kind: PersistentVolumeClaim,
          metadata: { name: data, deletionTimestamp: null, labels: { fleetwright.dev/placed-by: null } },
        },
    }
