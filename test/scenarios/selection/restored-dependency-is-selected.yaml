version: 1
name: A restored dependency loses that mark when a placement selects it
invariants: [status-is-true, members-converge]
seed: 1
clusters:
  - name: hub
  - name: eu
    labels:
      region: eu
controllers: [placement]
steps:
  - apply:
      apiVersion: v1
      kind: Namespace
      metadata: { name: shop }
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: a, namespace: shop }
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: api, namespace: shop }
        spec:
          selector:
            matchLabels:
              app: web
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: web:1
                  envFrom:
                    - configMapRef:
                        name: a
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: q, namespace: shop }
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
              name: api
              withDependencies: true
  - wait: 1s
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: a
        namespace: shop
        managedFields:
          - {}
    cluster: eu
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p, namespace: shop }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: ConfigMap
            name: a
