version: 1
name: An edit of a default is put back, although a webhook makes each write look futile
invariants: [members-converge, no-needless-writes]
clusters:
  - name: hub
  - name: eu
controllers: [placement]
steps:
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - { apiVersion: batch/v1, kind: Job, name: migrate }
  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: migrate }
      spec:
        template:
          spec:
            containers:
              - { name: web, image: m:1 }
            restartPolicy: Never
  - mutate:
      kind: Job
      patch:
        metadata:
          annotations: { fleetwright.dev/placed-digest: spoilt }
    cluster: eu
  - patch:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: migrate }
      spec: { podReplacementPolicy: Failed }
    afterRequests: 1000
    cluster: eu
  - expect:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: migrate }
      spec: { podReplacementPolicy: TerminatingOrFailed }
    cluster: eu
