version: 1
name: a merge fills in the member's name and labels, and a missing label fails that copy alone
clusters:
  - { name: hub }
  - { name: eu, labels: { topology.kubernetes.io/region: west } }
  - { name: us }
steps:
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a }, data: { k: v } }
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: b }
        data: { k: '${cluster.name}' }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }]
          overrides:
            - target: { kind: ConfigMap, name: a }
              patch: [{ op: add, path: /data/literal, value: '${cluster.name}' }]
              merge:
                data:
                  where: '${cluster.name} in ${cluster.labels.topology.kubernetes.io/region}'
                  shell: '${HOME}'
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a }
      data: { k: v, where: eu in west, shell: '${HOME}', literal: '${cluster.name}' }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status:
        clusters:
          - { name: eu, state: Synced }
          - { name: us, state: Failed, reason: OverrideFailed }
  - cluster: us
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: b }
      data: { k: '${cluster.name}' }
  - cluster: us
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }
  - cluster: us
    relabel: { topology.kubernetes.io/region: east }
  - cluster: us
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a }
      data: { where: us in east }
  - cluster: us
    relabel: { topology.kubernetes.io/region: south }
  - cluster: us
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a }
      data: { where: us in south }
  - name: a copy stays as it is when its label goes
    cluster: eu
    relabel: {}
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { clusters: [{ name: eu, reason: OverrideFailed }] }
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: a }
      data: { where: eu in west }
