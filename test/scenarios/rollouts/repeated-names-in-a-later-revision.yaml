version: 1
name: an env name that is repeated is of the revision that has it, although a member is sent it once
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: 'web:1' }] }
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            containers:
              - name: web
                image: web:1
                env:
                  - { name: MODE, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
                  - { name: MODE, value: a }
                  - { name: ZONE, value: b }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }]
        rollout: { stages: [{ name: all }] }
        overrides:
          - target: { kind: Deployment }
            patch: [{ op: add, path: /spec/template/spec/containers/0/env, value: [] }]
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web } }
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec: { overrides: null }
  - cluster: eu
    expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            containers: [{ env: [{ name: MODE, value: a }, { name: ZONE, value: b }] }]
