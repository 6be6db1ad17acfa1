version: 1
name: A new leader puts last a member that it has not yet seen return
invariants: [progress-is-true, rollout-advances]
seed: 1
clusters:
  - name: hub
  - name: eu
  - name: us
instances: 2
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
          rollout:
            stages:
              - name: prod
                maxConcurrent: 50%
  - wait: 11s
  - patch:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: web }
      status:
        startTime: 2020-01-01T00:00:00Z
        completionTime: 2020-01-01T00:00:00Z
        conditions:
          - type: SuccessCriteriaMet
            status: 'True'
          - type: Complete
            status: 'True'
    cluster: eu
    subresource: status
  - wait: 11s
  - partition: us
  - partition: hub
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        overrides:
          - target:
              kind: Job
            merge: {}
  - wait: 7m
