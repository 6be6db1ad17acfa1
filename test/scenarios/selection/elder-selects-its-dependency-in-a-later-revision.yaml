version: 1
name: a dependency waits for the older placement that selects it in a revision yet to be approved
invariants: [right-between-steps, members-converge]
seed: 1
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
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: a
        namespace: shop
        labels:
          app: web
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p, namespace: shop }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: ConfigMap
            name: a
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: q, namespace: shop }
      spec:
        resourceSelectors:
          - apiVersion: apps/v1
            kind: Deployment
            name: api
            withDependencies: true
  - wait: 25s
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: q, namespace: shop }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: ConfigMap
            name: a
        rollout:
          stages:
            - name: all
              approval: true
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p, namespace: shop }
      spec:
        resourceSelectors:
          - apiVersion: apps/v1
            kind: Deployment
            name: api
            withDependencies: true
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: all }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: ConfigMap
  - wait: 25s
