version: 1
name: a copy whose mark a webhook has spoilt may be read again in a later pass
invariants: [no-needless-reads]
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - { apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } } }
  - { apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: '3' } } }
  - {
      apply:
        {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] },
        },
    }
  - { wait: 1s }
  - { patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: own } }, cluster: eu }
  - { wait: 13s }
  - { patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: own } }, cluster: eu }
  - { wait: 13s }
  - { patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: own } }, cluster: eu }
  - { wait: 13s }
  - { patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: own } }, cluster: eu }
  - { wait: 13s }
  - { patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: own } }, cluster: eu }
  - { wait: 13s }
  - { patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: own } }, cluster: eu }
  - { wait: 25s }
  - { wait: 2s }
  - { wait: 25s }
  - { patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: b }, data: { k: own } }, cluster: eu }
  - { wait: 2s }
  - { wait: 25s }
  - { wait: 2s }
  - { wait: 25s }
  - {
      mutate:
        { kind: ConfigMap, patch: { metadata: { annotations: { fleetwright.dev/placed-digest: spoilt } } } },
      cluster: eu,
    }
  - { wait: 1s }
  - { wait: 1s }
  - {
      patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: a, labels: { team: local } } },
      cluster: eu,
    }
  - { wait: 1s }
