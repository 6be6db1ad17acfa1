version: 1
name: a Secret's value is put back after an edit that left no manager, and a webhook's value is not fought
clusters:
  - name: hub
  - name: eu
  - name: us
steps:
  - cluster: us
    mutate: { kind: Secret, patch: { data: { k: aG9va2Vk } } }
  - apply:
      - &secret { apiVersion: v1, kind: Secret, metadata: { name: s }, data: { k: aHVi } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: v1, kind: Secret }
  - cluster: eu
    expect: *secret
  - wait: 1s
  - cluster: eu
    manager: local-team
    apply: { apiVersion: v1, kind: Secret, metadata: { name: s }, stringData: { k: local } }
  - cluster: eu
    manager: local-team
    apply: { apiVersion: v1, kind: Secret, metadata: { name: s } }
  - cluster: eu
    expect: *secret
  - crash: now
  - wait: 1m
  - cluster: us
    expect: { apiVersion: v1, kind: Secret, metadata: { name: s }, data: { k: aG9va2Vk } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { syncedClusters: 2/2 }
