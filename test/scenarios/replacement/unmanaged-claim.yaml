version: 1
name: a refused claim without managedFields is retried, and nothing is written
clusters:
  - { name: hub }
  - { name: eu, labels: { env: prod, region: eu } }
  - { name: us, labels: { env: prod, region: us } }
steps:
  - apply:
      - apiVersion: batch/v1
        kind: Job
        metadata:
          name: migrate
        spec:
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: m:1
              restartPolicy: Never
      - apiVersion: v1
        kind: PersistentVolumeClaim
        metadata:
          name: data
        spec:
          accessModes:
            - ReadWriteOnce
          resources:
            requests:
              storage: 1Gi
      - apiVersion: v1
        kind: Pod
        metadata:
          name: tool
        spec:
          containers:
            - name: tool
              image: t:1
          tolerations:
            - key: example.com/spot
              operator: Exists
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: p
      spec:
        resourceSelectors:
          - apiVersion: batch/v1
            kind: Job
            name: migrate
          - apiVersion: v1
            kind: PersistentVolumeClaim
            name: data
          - apiVersion: v1
            kind: Pod
            name: tool
  - { wait: 1s }
  - {
      patch: { apiVersion: v1, kind: PersistentVolumeClaim, metadata: { name: data, managedFields: [{}] } },
      afterRequests: 26,
      optional: true,
      cluster: eu,
    }
  - { delete: { apiVersion: v1, kind: PersistentVolumeClaim, metadata: { name: data } }, optional: true }
  - {
      patch: { apiVersion: v1, kind: PersistentVolumeClaim, metadata: { name: data, finalizers: null } },
      optional: true,
      afterRequests: 0,
    }
  - apply:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: data
      spec:
        accessModes:
          - ReadWriteMany
        resources:
          requests:
            storage: 1Gi
    optional: true
    afterRequests: 0
