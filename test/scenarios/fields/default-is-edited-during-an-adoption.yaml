version: 1
name: A default that is changed in the middle of an adoption is put back
invariants: [members-converge]
seed: 1
clusters:
  - name: hub
  - name: us
controllers: [placement]
steps:
  - apply:
      - apiVersion: batch/v1
        kind: Job
        metadata: { name: migrate }
        spec:
          template:
            spec:
              containers:
                - name: web
                  image: m:1
              restartPolicy: Never
      - apiVersion: v1
        kind: Pod
        metadata: { name: tool }
        spec:
          containers:
            - name: tool
              image: t:1
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - apiVersion: batch/v1
            kind: Job
            name: migrate
          - apiVersion: v1
            kind: PersistentVolumeClaim
            name: data
          - apiVersion: v1
            kind: Pod
            name: tool
  - wait: 1s
  - patch:
      apiVersion: v1
      kind: Pod
      metadata:
        name: tool
        finalizers:
          - example.com/operator
    cluster: us
  - delete:
      apiVersion: v1
      kind: Pod
      metadata: { name: tool }
  - patch:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: migrate }
      spec:
        parallelism: 3
    afterRequests: 1000
  - patch:
      apiVersion: batch/v1
      kind: Job
      metadata:
        name: migrate
        managedFields:
          - {}
    afterRequests: 14
    cluster: us
  - patch:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: migrate }
      spec:
        suspend: true
    afterRequests: 2
    cluster: us
