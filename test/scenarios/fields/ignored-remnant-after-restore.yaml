version: 1
name: An ignored field that cannot stand alone goes, also from a copy without managedFields
invariants: [members-converge, no-needless-writes, status-is-true]
clusters:
  - name: hub
  - name: eu
controllers: [placement]
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          strategy: { type: Recreate }
          selector:
            matchLabels: { app: web }
          template:
            metadata:
              labels: { app: web }
            spec:
              containers:
                - { name: web, image: 'web:1' }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: apps/v1, kind: Deployment }
          ignoreFields:
            - target: { kind: Deployment }
              paths: [/spec/strategy/rollingUpdate/maxSurge]
  - wait: 1s
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web, managedFields: [{}] }
      spec:
        strategy: { type: RollingUpdate }
    cluster: eu
  - expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        strategy: { type: Recreate }
    cluster: eu
