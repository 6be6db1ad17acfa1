version: 1
name: a member with only a conflict over a suspended orphan's dependency holds up no deletion
invariants: [records-are-exact]
clusters:
  - name: hub
  - name: eu
controllers: [placement]
steps:
  - apply:
      - apiVersion: v1
        kind: Namespace
        metadata: { name: shop }
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web, namespace: shop }
        spec:
          selector:
            matchLabels: { app: web }
          template:
            metadata:
              labels: { app: web }
            spec:
              containers:
                - name: web
                  image: web:1
                  envFrom:
                    - configMapRef: { name: a }
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, namespace: shop }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: q, namespace: shop }
      spec:
        resourceSelectors:
          - apiVersion: apps/v1
            kind: Deployment
            name: web
            withDependencies: true
  - wait: 2s
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: q, namespace: shop }
      spec:
        resourceSelectors: []
        suspend: {}
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: q, namespace: shop }
      spec: { whenDeleted: Orphan }
  - delete:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: q, namespace: shop }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p, namespace: shop }
      spec:
        resourceSelectors:
          - { apiVersion: v1, kind: ConfigMap, name: a }
