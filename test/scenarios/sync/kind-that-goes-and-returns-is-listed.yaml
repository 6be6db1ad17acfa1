version: 1
name: a kind that goes and returns between two silences is listed again
invariants: [no-needless-reads, stays-quiet]
seed: 1
clusters:
  - name: hub
  - name: us
controllers: [placement]
steps:
  - apply:
      - apiVersion: batch/v1
        kind: Job
        metadata: { name: web }
        spec:
          template:
            spec:
              containers:
                - name: web
                  image: web:0
              restartPolicy: Never
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: batch/v1
              kind: Job
  - wait: 20s
  - delete:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: web }
  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: web }
      spec:
        template:
          spec:
            containers:
              - name: web
                image: web:2
            restartPolicy: Never
    afterRequests: 1000
  - wait: 2s
