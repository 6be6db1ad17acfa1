version: 1
name: a copy without its label is removed, although its member never completed the revision that brought it
clusters:
  - name: hub
  - name: eu
controllers: [placement]
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: a }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: v1, kind: ConfigMap }
  - wait: 1s
  - cluster: eu
    patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, finalizers: [example.com/operator] }
  - delete:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a }
  - wait: 1s
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: b }
  - wait: 1s
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: c }
  - wait: 1s
  - partition: eu
  - wait: 1s
  - cluster: eu
    patch:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: b
        labels: { fleetwright.dev/placed-by: null }
  - delete:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: b }
  - wait: 1s
  - heal: eu
  - wait: 1m
  - cluster: eu
    expectAbsent:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: b }
