version: 1
name: a pinned revision rolls members back until the pin is lifted
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: a } }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      spec:
        resourceSelectors:
          - { apiVersion: v1, kind: ConfigMap }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: a } }
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: b } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: extra }, data: { v: b } }
  - cluster: eu
    expect:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: b } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: extra } }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      spec: { revision: 0 }
  - cluster: eu
    expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: a } }
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: extra } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      status: { revision: 0 }
  - expectQuiet: 10m
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: app }
      spec: { revision: null }
  - cluster: eu
    expect:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: flags }, data: { v: b } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: extra } }
