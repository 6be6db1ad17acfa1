version: 1
name: a field that was removed for being in the way starts no fight once the hub has it
invariants: [fights-slow-down, contests-are-exact]
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: texts
        binaryData:
          k: b3du
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: p
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: ConfigMap
              name: texts
  - { wait: 1s }
  - {
      patch:
        { apiVersion: v1, kind: ConfigMap, metadata: { name: texts }, data: { k: own }, binaryData: null },
      cluster: eu,
    }
  - { wait: 1s }
  - {
      patch:
        { apiVersion: v1, kind: ConfigMap, metadata: { name: texts }, data: { k: own }, binaryData: null },
      cluster: eu,
    }
  - { wait: 1s }
  - {
      patch:
        { apiVersion: v1, kind: ConfigMap, metadata: { name: texts }, data: { k: own }, binaryData: null },
      cluster: eu,
    }
  - { wait: 1s }
  - {
      patch:
        { apiVersion: v1, kind: ConfigMap, metadata: { name: texts }, data: { k: own }, binaryData: null },
      cluster: eu,
    }
  - { wait: 1s }
  - { apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: texts }, data: { k: '1' } } }
  - { wait: 1s }
  - { patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: texts }, data: { k: own } }, cluster: eu }
  - wait: 1s
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: texts }, data: { k: '1' } }
