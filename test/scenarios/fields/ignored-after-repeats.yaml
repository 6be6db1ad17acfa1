version: 1
name: an ignored index counts the hub's items, although repeated ones before it are merged
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        selector: { matchLabels: { app: web } }
        template:
          metadata: { labels: { app: web } }
          spec:
            containers: [{ name: web, image: 'web:1' }]
  - name: only a patch can repeat a name
    patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            containers:
              - name: web
                image: 'web:1'
                env:
                  - { name: MODE, value: a }
                  - { name: MODE, value: b }
                  - { name: ZONE, value: hub }
                  - { name: LEVEL, value: info }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      spec:
        resourceSelectors: [{ apiVersion: apps/v1, kind: Deployment }]
        overrides:
          - target: { kind: Deployment }
            patch: [{ op: add, path: /spec/minReadySeconds, value: 5 }]
        ignoreFields:
          - target: { kind: Deployment }
            paths: [/spec/template/spec/containers/0/env/2/value]
  - cluster: eu
    expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            containers:
              - env:
                  - { name: MODE, value: b }
                  - { name: ZONE, value: null }
                  - { name: LEVEL, value: info }
