# A Job that is deleted and created again on the hub with a new image is replaced on the member.
version: 1
name: replaced job
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      - {
          apiVersion: batch/v1,
          kind: Job,
          metadata: { name: migrate },
          spec: { template: { spec: { restartPolicy: Never, containers: [{ name: c, image: 'm:1' }] } } },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: batch/v1, kind: Job, name: migrate }] },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - delete: { apiVersion: batch/v1, kind: Job, metadata: { name: migrate } }
  - apply:
      {
        apiVersion: batch/v1,
        kind: Job,
        metadata: { name: migrate },
        spec: { template: { spec: { restartPolicy: Never, containers: [{ name: c, image: 'm:2' }] } } },
      }
  - cluster: eu
    expect:
      {
        apiVersion: batch/v1,
        kind: Job,
        metadata: { name: migrate },
        spec: { template: { spec: { restartPolicy: Never, containers: [{ name: c, image: 'm:2' }] } } },
      }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
