version: 1
name: a merge changes list items by their keys, and a custom resource's lists as a whole
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: { name: widgets.example.com }
        spec:
          group: example.com
          scope: Namespaced
          names: { kind: Widget, plural: widgets }
          versions:
            - name: v1
              served: true
              storage: true
              schema:
                openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
      - apiVersion: example.com/v1
        kind: Widget
        metadata: { name: w }
        spec: { size: 1, old: x, parts: [{ name: a }, { name: b }] }
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec:
              nodeSelector: { disk: ssd }
              containers:
                - { name: app, image: 'web:1', env: [{ name: A, value: a }] }
                - { name: debug, image: 'sh:1' }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: ClusterPlacement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: apiextensions.k8s.io/v1
              kind: CustomResourceDefinition
              name: widgets.example.com
            - { apiVersion: example.com/v1, kind: Widget }
            - { apiVersion: apps/v1, kind: Deployment }
          overrides:
            - target: { kind: Deployment }
              patch:
                - op: replace
                  path: /spec/template/spec/containers/0/image
                  value: 'web:2'
              merge:
                spec:
                  template:
                    spec:
                      nodeSelector: null
                      containers:
                        - { name: app, env: [{ name: B, value: b }] }
                        - { name: debug, $patch: delete }
            - target: { kind: Widget }
              merge: { spec: { old: null, parts: [{ name: c }] } }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: p }
      status: { conditions: [{ type: Synced, status: 'True' }] }
  - cluster: eu
    expect:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          template:
            spec:
              nodeSelector: null
              containers:
                - name: app
                  image: 'web:2'
                  env: [{ name: A, value: a }, { name: B, value: b }]
      - apiVersion: example.com/v1
        kind: Widget
        metadata: { name: w }
        spec: { size: 1, old: null, parts: [{ name: c }] }
  - expectQuiet: 3s
