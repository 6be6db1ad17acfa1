version: 1
name: a stale cache that shows an old shared dependency does not unsettle its sharer
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      - apiVersion: v1
        kind: Namespace
        metadata:
          name: shop
      - apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
          namespace: shop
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
  - { apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: a, namespace: shop } } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: p
        namespace: shop
      spec:
        resourceSelectors:
          - apiVersion: apps/v1
            kind: Deployment
            name: web
            withDependencies: true
  - {
      apply:
        {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: q, namespace: shop },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap, name: a }] },
        },
    }
  - { wait: 25s }
  - {
      apply:
        { apiVersion: v1, kind: ConfigMap, metadata: { name: a, namespace: shop, labels: { app: web } } },
    }
  - { wait: 25s }
  - { staleReads: 45s, cluster: eu }
  - { crash: now }
  - expectQuiet: 1m
