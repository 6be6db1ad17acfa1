version: 1
name: a Job is replaced although a field that it needs is ignored
clusters: [{ name: hub }, { name: eu, labels: { r: eu } }]
steps:
  - apply:
      - apiVersion: batch/v1
        kind: Job
        metadata: { name: j }
        spec:
          template: { spec: { restartPolicy: Never, containers: [{ name: c, image: m:1 }] } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors: [{ apiVersion: batch/v1, kind: Job }]
          ignoreFields: [{ target: { kind: Job }, paths: [/spec/template/spec/containers/0/image] }]
  - expect: &synced
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - delete: { apiVersion: batch/v1, kind: Job, metadata: { name: j } }
  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: j }
      spec:
        template: { spec: { restartPolicy: Never, containers: [{ name: c, image: m:1 }] } }
        completions: 3
  - cluster: eu
    expect:
      apiVersion: batch/v1
      kind: Job
      metadata: { name: j }
      spec: { completions: 3 }
  - expect: *synced
  - expectQuiet: 3m
