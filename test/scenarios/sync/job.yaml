version: 1
name: a Job gets its own selector on the member, and does not expire
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - {
          apiVersion: batch/v1,
          kind: Job,
          metadata: { name: once },
          spec:
            {
              ttlSecondsAfterFinished: 60,
              template: { spec: { restartPolicy: Never, containers: [{ name: run, image: run }] } },
            },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: batch/v1, kind: Job }] },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - cluster: eu
    expect:
      {
        apiVersion: batch/v1,
        kind: Job,
        metadata: { name: once },
        spec: { ttlSecondsAfterFinished: null, selector: { matchLabels: {} } },
      }
  - crash: now
  - expectQuiet: 5m
