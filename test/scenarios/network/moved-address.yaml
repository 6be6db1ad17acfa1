version: 1
name: a member whose address comes to lead to another holds up a deletion, and says why
clusters:
  - name: hub
  - name: eu
  - name: us
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: flags } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: flags }
        spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] }
  - { cluster: eu, expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags } } }
  - { partition: eu, leadsTo: us }
  - wait: 10s
  - patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { beta: 'yes' } }
  - {
      cluster: us,
      expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { beta: 'yes' } },
    }
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: flags } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: flags }
      status:
        conditions:
          - type: Synced
            reason: DuplicateCluster
            message: 'it is the same cluster as member "us", so nothing is written on eu'
  - expectQuiet: 10m
  - leave: eu
  - expectAbsent: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: flags } }
