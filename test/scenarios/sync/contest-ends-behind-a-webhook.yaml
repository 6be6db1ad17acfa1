version: 1
name: a contest ends although a webhook undoes the contested field
invariants: [status-is-true]
clusters:
  - name: hub
  - name: eu
controllers: [placement]
steps:
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors:
          - { apiVersion: v1, kind: ConfigMap }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec: { whenExists: Adopt }
  - wait: 2s
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, labels: null }
    cluster: eu
  - wait: 2s
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, labels: null }
    cluster: eu
  - wait: 2s
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, labels: null }
    cluster: eu
  - wait: 2s
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, labels: null }
    cluster: eu
  - wait: 2s
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, labels: null }
    cluster: eu
  - wait: 2s
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a, annotations: null }
    cluster: eu
  - mutate:
      kind: ConfigMap
      patch:
        metadata:
          labels: { fleetwright.dev/placed-by: null }
    cluster: eu
