version: 1
name: a stage waits for a Job to complete
clusters:
  - { name: hub }
  - { name: lab, labels: { ring: canary } }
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
          spec:
            {
              resourceSelectors: [{ apiVersion: batch/v1, kind: Job }],
              rollout: { stages: [{ name: canary, clusterSelector: { matchLabels: { ring: canary } } }] },
            },
        }
  - wait: 5m
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { rollout: { stage: canary, state: Progressing } },
      }
  - cluster: eu
    expectAbsent: { apiVersion: batch/v1, kind: Job, metadata: { name: migrate } }
  - cluster: lab
    subresource: status
    patch:
      {
        apiVersion: batch/v1,
        kind: Job,
        metadata: { name: migrate },
        status:
          {
            startTime: '2030-01-01T00:00:00Z',
            completionTime: '2030-01-01T00:00:00Z',
            succeeded: 1,
            conditions: [{ type: SuccessCriteriaMet, status: 'True' }, { type: Complete, status: 'True' }],
          },
      }
  - cluster: eu
    expect: { apiVersion: batch/v1, kind: Job, metadata: { name: migrate } }
