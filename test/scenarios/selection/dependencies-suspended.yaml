version: 1
name: a dependency stays for a suspended sharer whose pods still need it
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: common } }
      - apiVersion: v1
        kind: PodTemplate
        metadata: { name: a }
        template: &pod
          spec:
            containers: [{ name: c, image: app, envFrom: [{ configMapRef: { name: common } }] }]
      - apiVersion: v1
        kind: PodTemplate
        metadata: { name: b }
        template: *pod
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: a }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: PodTemplate, name: a, withDependencies: true }]
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: b }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: PodTemplate, name: b, withDependencies: true }]
  - expect:
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: a }
        status: { conditions: [{ type: Synced, status: 'True' }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: b }
        status: { conditions: [{ type: Synced, status: 'True' }] }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: b }
      spec:
        suspend: {}
        resourceSelectors: [{ apiVersion: v1, kind: PodTemplate, name: b }]
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: a } }
  - wait: 1m
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: common } }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: b }
      spec: { suspend: null }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: common } }
