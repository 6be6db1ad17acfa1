version: 1
name: Preferences that name no member are reported, although a cordoned member holds the replicas
invariants: [replicas-sum, members-converge, status-is-true, reports-name-causes]
clusters:
  - name: hub
  - name: eu
  - name: us
controllers: [placement]
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          replicas: 2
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
          replicas:
            mode: Divide
            preferences:
              us: { weight: 1 }
  - wait: 5s
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: FleetMember
      metadata: { name: us }
      spec: { cordon: true }
  - wait: 1s
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        replicas:
          preferences:
            us: null
            nowhere: { weight: 1 }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status:
        conditions:
          - type: Scheduled
            status: 'False'
            message: 'Deployment default/web: spec.replicas.preferences gives no replica to any selected member'
  - expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web }, spec: { replicas: 2 } }
    cluster: us
