version: 1
name: an item that is ignored whole stays the member's, wherever it stands in a list without keys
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
                - name: c
                  image: web:1
                  livenessProbe:
                    httpGet:
                      port: 80
                      httpHeaders:
                        - { name: Accept, value: text/plain }
                        - { name: Host, value: hub }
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
              paths:
                - /spec/template/spec/containers/0/livenessProbe/httpGet/httpHeaders/1
                - /spec/template/spec/tolerations/1
  - cluster: eu
    expect: { apiVersion: apps/v1, kind: Deployment, metadata: { name: web } }
  - name: the member puts its own items first, and edits one of the hub's
    cluster: eu
    manager: kubectl-edit
    patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            containers:
              - name: c
                image: web:1
                livenessProbe:
                  httpGet:
                    port: 80
                    httpHeaders:
                      - { name: Host, value: eu }
                      - { name: Accept, value: text/html }
            tolerations:
              - { key: zone, operator: Equal, value: eu }
              - { key: pool, operator: Equal, value: web }
  - cluster: eu
    expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec:
        template:
          spec:
            containers:
              - livenessProbe:
                  httpGet:
                    httpHeaders:
                      - { name: Accept, value: text/plain }
                      - { name: Host, value: eu }
            tolerations:
              - { key: pool, value: web }
              - { key: zone, value: eu }
  - expectQuiet: 3s
