version: 1
name: a replacement that the hub does not confirm waits, and the refused update is not sent again
invariants: [no-needless-writes]
seed: 1
clusters:
  - name: hub
  - name: us
controllers: [placement]
steps:
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: Service
            name: web
  - apply:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        ports:
          - name: http
            port: 80
        type: NodePort
  - staleReads: 3m
    afterRequests: 1000
    cluster: hub
  - crash: now
  - wait: 2s
  - delete:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
  - apply:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
      spec:
        clusterIP: None
  - staleReads: 2s
    afterRequests: 1000
    cluster: hub
  - crash: now
    afterRequests: 19
  - delete:
      apiVersion: v1
      kind: Service
      metadata: { name: web }
  - crash: now
    afterRequests: 1000
