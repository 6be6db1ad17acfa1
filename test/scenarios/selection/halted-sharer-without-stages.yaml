version: 1
name: a copy stays for a halted sharer whose pods need it
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - &common { apiVersion: v1, kind: ConfigMap, metadata: { name: common } }
      - apiVersion: v1
        kind: PodTemplate
        metadata: { name: web }
        template:
          spec:
            containers: [{ name: c, image: app, envFrom: [{ configMapRef: { name: common } }] }]
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: holder }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: common }]
  - { cluster: eu, expect: *common }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: sharer }
      spec:
        resourceSelectors: [{ apiVersion: v1, kind: PodTemplate, name: web, withDependencies: true }]
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: sharer }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - name: a slip in the selector halts it
    patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: sharer }
      spec:
        resourceSelectors: [{ apiVersion: v1, kind: PodTemplat, name: web }]
  - wait: 5s
  - delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: holder } }
  - wait: 1m
  - { cluster: eu, expect: *common }
  - name: the copy goes with the last placement that needs it
    delete: { apiVersion: fleetwright.dev/v1alpha1, kind: Placement, metadata: { name: sharer } }
  - { cluster: eu, expectAbsent: *common }
