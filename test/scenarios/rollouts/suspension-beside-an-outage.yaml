version: 1
name: a suspended member's share comes before the minimum of one that does not answer
invariants:
  - suspended-keeps-share
clusters:
  - name: hub
  - name: lab
    labels:
      ring: canary
  - name: us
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
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: p
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
          replicas:
            mode: Divide
  - wait: 2s
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: p
      spec:
        suspend:
          matchLabels:
            ring: canary
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: p
      spec:
        replicas:
          preferences:
            '*':
              weight: 2
              minReplicas: 3
  - partition: us
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 3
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
  - wait: 1s
