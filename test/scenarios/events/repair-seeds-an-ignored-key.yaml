version: 1
name: a repair that makes an item anew does not name its ignored key
invariants: [events-are-true, members-converge]
seed: 1
clusters:
  - name: hub
  - name: eu
controllers: [placement]
steps:
  - apply:
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
              name: ports
          ignoreFields:
            - target:
                kind: Deployment
                name: env
              paths:
                - /spec/template/spec/containers/0/env/2
            - target:
                kind: Deployment
                name: ports
              paths:
                - /spec/template/spec/containers/0/ports/0/containerPort
                - /spec/template/spec/containers/0/ports/1
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: ports }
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
                ports:
                  - name: http
                    containerPort: 80
  - wait: 1s
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: ports }
      spec:
        template:
          spec:
            containers:
              - name: web
                image: web:1
                ports:
                  - name: dns
                    containerPort: 80
    cluster: eu
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: ports }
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
                ports:
                  - name: http
                    containerPort: 81
