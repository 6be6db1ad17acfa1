version: 1
name: an uninstall finishes although a deleted placement was waiting for a member that is cut off
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - &map { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
      - &p {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] },
        }
  - { cluster: eu, expect: *map }
  - partition: eu
  - delete: *p
  - wait: 2m
  - delete:
      &crd {
        apiVersion: apiextensions.k8s.io/v1,
        kind: CustomResourceDefinition,
        metadata: { name: placements.fleetwright.dev },
      }
  - expectAbsent: *crd
  - { cluster: eu, expect: *map }
