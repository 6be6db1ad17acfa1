version: 1
name: A workload whose digest a webhook changes is synced, and not known to be available
invariants: [status-is-true, reports-name-causes]
clusters:
  - name: hub
  - name: eu
    nodes: 1
controllers: [placement]
steps:
  - apply:
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: web }
        spec:
          resourceSelectors:
            - { apiVersion: apps/v1, kind: Deployment }
  - mutate:
      kind: Deployment
      patch:
        metadata:
          annotations: { fleetwright.dev/placed-digest: spoilt }
    cluster: eu
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        selector:
          matchLabels: { app: web }
        template:
          metadata:
            labels: { app: web }
          spec:
            containers:
              - { name: web, image: web:3 }
  - wait: 1m
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: web }
      status:
        conditions:
          - { type: Synced, status: 'True' }
          - { type: Available, status: Unknown }
