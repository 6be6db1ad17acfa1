version: 1
name: a fight over an item's field goes on when the hub renames the item
invariants:
  - fights-slow-down
clusters:
  - name: hub
  - name: eu
controllers:
  - placement
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: ports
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
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: p
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
              name: ports
  - wait: 1s
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: ports
      spec:
        template:
          spec:
            containers:
              - name: web
                ports:
                  - name: dns
                    containerPort: 80
    cluster: eu
  - wait: 1s
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: ports
      spec:
        template:
          spec:
            containers:
              - name: web
                image: web:1
    cluster: eu
  - wait: 1s
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: ports
      spec:
        template:
          spec:
            containers:
              - name: web
                image: web:1
    cluster: eu
  - wait: 1s
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: ports
      spec:
        template:
          spec:
            containers:
              - name: sidecar
                image: proxy:1
    cluster: eu
  - wait: 1s
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: ports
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
                  - name: dns
                    containerPort: 80
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: ports
      spec:
        template:
          spec:
            containers:
              - name: web
                image: web:1
                ports:
                  - name: http
                    containerPort: 80
    afterRequests: 1000
    cluster: eu
  - wait: 2m
