version: 1
name: a Placement reaches nothing outside its namespace
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - { apiVersion: v1, kind: Namespace, metadata: { name: bank } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: ledger, namespace: bank }, data: { v: a } }
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: a } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      spec:
        resourceSelectors:
          - { apiVersion: v1, kind: ConfigMap }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: a } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      spec:
        resourceSelectors:
          - { apiVersion: v1, kind: ConfigMap, namespace: bank }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      status: { conditions: [{ type: Snapshotted, status: 'False', reason: SelectorOutOfScope }] }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      spec:
        resourceSelectors:
          - { apiVersion: v1, kind: Namespace }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      status: { observedGeneration: 3, conditions: [{ type: Snapshotted, reason: SelectorOutOfScope }] }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      spec:
        resourceSelectors:
          - { apiVersion: v1, kind: ConfigMap }
        overrides:
          - target: { kind: ConfigMap }
            patch: [{ op: replace, path: /metadata/namespace, value: bank }]
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      status: { conditions: [{ type: Synced, status: 'False', reason: OverrideFailed }] }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: Namespace, metadata: { name: bank } }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: a } }
