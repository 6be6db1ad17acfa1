version: 1
name: a pick moves once its member has been lost for 5 minutes, a restart included
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: app },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }], pick: { count: 1 } },
        }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - join: { name: us }
  - partition: eu
  - wait: 3m
  - crash: now
  - wait: 1m50s
  - cluster: us
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - within: 20s
    cluster: us
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { v: '1' } }
  - heal: eu
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: app } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        status: { picks: [{ name: us }] },
      }
