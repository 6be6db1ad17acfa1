version: 1
name: a workload's write fails behind the refusal that the status names
invariants: [records-are-exact]
seed: 1
clusters:
  - name: hub
  - name: lab
controllers: [placement]
steps:
  - apply:
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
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
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
            - apiVersion: v1
              kind: ConfigMap
          replicas:
            mode: Divide
  - wait: 2s
  - staleReads: 3m
    cluster: lab
  - crash: now
  - failRequests:
      verb: patch
      kind: ConfigMap
      status: 403
      times: 1
    cluster: lab
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: a }
  - wait: 2s
