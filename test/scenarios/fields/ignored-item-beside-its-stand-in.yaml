version: 1
name: the member's item that stood for an ignored one stays when one of the hub's name joins it
invariants: [right-between-steps, members-converge]
clusters:
  - { name: hub }
  - { name: eu }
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
                      containerPort: 81
                    - name: dns
                      containerPort: 53
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: p
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
              name: ports
          ignoreFields:
            - target:
                kind: Deployment
                name: ports
              paths:
                - /spec/template/spec/containers/0/ports/1
  - { wait: 1s }
  - {
      patch: { apiVersion: apps/v1, kind: Deployment, metadata: { name: ports, managedFields: [{}] } },
      cluster: eu,
    }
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
                  - name: own
                    containerPort: 9000
    cluster: eu
  - { wait: 1s }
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
                    containerPort: 53
    cluster: eu
  - { wait: 1s }
  - cluster: eu
    expect:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: ports }
      spec:
        {
          template:
            { spec: { containers: [{ ports: [{ containerPort: 81 }, { name: own }, { name: dns }] }] } },
        }
