version: 1
name: of the member's items that look alike, the nearest is the ignored one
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
            spec:
              containers:
                - { name: c, image: web:1 }
              tolerations:
                - { key: pool, operator: Equal, value: web }
                - { key: zone, operator: Equal, value: hub }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: apps/v1, kind: Deployment }
          ignoreFields:
            - target: { kind: Deployment }
              paths: [/spec/template/spec/tolerations/1]
  - wait: 1s
  - cluster: eu
    patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            tolerations:
              - { key: gpu, operator: Equal, value: far }
              - { key: disk, operator: Equal, value: near }
              - { key: pool, operator: Equal, value: web }
  - cluster: eu
    expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            tolerations:
              - { key: pool, value: web }
              - { key: disk, value: near }
  - expectQuiet: 3s
