version: 1
name: a Secret's value that somebody overwrites by applying stringData is put back
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - &secret { apiVersion: v1, kind: Secret, metadata: { name: s }, data: { k: b3Vycw== } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: Secret }] },
        }
  - { cluster: eu, expect: *secret }
  - cluster: eu
    manager: local-team
    apply: { apiVersion: v1, kind: Secret, metadata: { name: s }, stringData: { k: theirs } }
  - { cluster: eu, expect: *secret }
  - expectQuiet: 2s
