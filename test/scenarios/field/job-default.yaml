# A default that an older member may lack is not sent, yet an edit to it is reverted and another choice arrives.
version: 1
name: job default
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      - {
          apiVersion: batch/v1,
          kind: Job,
          metadata: { name: once },
          spec: { template: { spec: { restartPolicy: Never, containers: [{ name: c, image: 'job:1' }] } } },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: batch/v1, kind: Job }] },
        }
  - cluster: eu
    expect:
      {
        apiVersion: batch/v1,
        kind: Job,
        metadata:
          {
            name: once,
            managedFields:
              [{ manager: fleetwright, fieldsV1: { 'f:spec': { 'f:podReplacementPolicy': null } } }],
          },
      }
  - cluster: eu
    patch:
      &failed {
        apiVersion: batch/v1,
        kind: Job,
        metadata: { name: once },
        spec: { podReplacementPolicy: Failed },
      }
  - cluster: eu
    expect:
      &default {
        apiVersion: batch/v1,
        kind: Job,
        metadata: { name: once },
        spec: { podReplacementPolicy: TerminatingOrFailed },
      }
  - expectQuiet: 2s
  - patch: *failed
  - cluster: eu
    expect: *failed
  - patch: *default
  - cluster: eu
    expect: *default
