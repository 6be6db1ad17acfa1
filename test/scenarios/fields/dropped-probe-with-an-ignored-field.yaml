version: 1
name: a probe that the hub drops, with a field that is ignored, empties nothing else
invariants:
  - earned-events-sent
  - no-needless-writes
clusters:
  - name: hub
  - name: us
    labels:
      env: prod
controllers:
  - placement
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          selector:
            matchLabels:
              app: web
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: web:1
                  env:
                    - name: ZONE
                  resources:
                    requests:
                      memory: 1Mi
                  readinessProbe:
                    httpGet:
                      port: http
              volumes:
                - name: cache
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: p
      spec:
        resourceSelectors:
          - apiVersion: apps/v1
            kind: Deployment
  - wait: 1s
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        selector:
          matchLabels:
            app: web
        template:
          metadata:
            labels:
              app: web
          spec:
            containers:
              - name: web
                image: web:2
            volumes:
              - name: cache
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: p
      spec:
        ignoreFields:
          - target:
              kind: Deployment
              name: web
            paths:
              - /spec/template/spec/containers/0/readinessProbe/periodSeconds
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: p
      spec:
        overrides:
          - target:
              kind: Deployment
            patch:
              - op: add
                path: /spec/template/spec/containers/0/env
                value: []
    afterRequests: 1000
  - wait: 10s
