version: 1
name: a Job is not waited for without stages, but its failure makes Available False
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      - {
          apiVersion: batch/v1,
          kind: Job,
          metadata: { name: migrate },
          spec:
            { template: { spec: { restartPolicy: Never, containers: [{ name: main, image: migrate:1 }] } } },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: app },
          spec: { resourceSelectors: [{ apiVersion: batch/v1, kind: Job }] },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { conditions: [{ type: Available, status: 'True' }] },
      }
  - cluster: eu
    subresource: status
    patch:
      {
        apiVersion: batch/v1,
        kind: Job,
        metadata: { name: migrate },
        status:
          {
            startTime: '2030-01-01T00:00:00Z',
            failed: 1,
            conditions: [{ type: FailureTarget, status: 'True' }, { type: Failed, status: 'True' }],
          },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { conditions: [{ type: Available, status: 'False', reason: JobFailed }] },
      }
  - crash: now
  - expectQuiet: 10m
  - expectEvents: { regarding: { kind: Placement, name: app }, type: Warning, count: 1 }
  - cluster: eu
    delete: { apiVersion: batch/v1, kind: Job, metadata: { name: migrate } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { conditions: [{ type: Available, status: 'True' }] },
      }
