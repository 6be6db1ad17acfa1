version: 1
name: our own objects and each cluster's own are never selected
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: kube-root-ca.crt } }
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: default } }
      - { apiVersion: v1, kind: Secret, metadata: { name: login }, data: { password: b25l } }
  - apply:
      apiVersion: v1
      kind: Secret
      metadata: { name: token, annotations: { kubernetes.io/service-account.name: default } }
      type: kubernetes.io/service-account-token
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      spec:
        resourceSelectors:
          - { apiVersion: v1, kind: ConfigMap }
          - { apiVersion: v1, kind: Secret }
          - { apiVersion: v1, kind: Service }
          - { apiVersion: v1, kind: ServiceAccount }
          - { apiVersion: fleetwright.dev/v1alpha1, kind: Placement }
          - { apiVersion: fleetwright.dev/v1alpha1, kind: PlacementSnapshot }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      status: { revision: 0, kinds: [{ kind: Secret }], clusters: [{ name: eu, state: Synced }] }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: PlacementSnapshot
      metadata: { name: app-resource-snapshot-0 }
      spec: { secretCount: 1 }
  - cluster: eu
    expectCount: { apiVersion: v1, kind: Secret, count: 1 }
  - cluster: eu
    expectAbsent:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: kube-root-ca.crt } }
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: default } }
  - expectQuiet: 10m
  - expectCount: { apiVersion: fleetwright.dev/v1alpha1, kind: PlacementSnapshot, count: 1 }
