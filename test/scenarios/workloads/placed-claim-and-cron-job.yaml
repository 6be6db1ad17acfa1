version: 1
name: a placed claim binds in each cluster, a CronJob runs on it, and both go when they are deselected
clusters:
  - { name: hub, models: [volumes] }
  - { name: eu, labels: { env: prod }, nodes: 1, models: [jobs, cronJobs, volumes] }
  - { name: us, labels: { env: prod }, nodes: 1, models: [jobs, cronJobs, volumes] }
steps:
  - apply:
      - apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: { name: data }
        spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
      - apiVersion: batch/v1
        kind: CronJob
        metadata: { name: backup }
        spec:
          schedule: '*/2 * * * *'
          jobTemplate:
            spec:
              template:
                spec:
                  restartPolicy: OnFailure
                  containers: [{ name: backup, image: 'backup:1' }]
                  volumes: [{ name: data, persistentVolumeClaim: { claimName: data } }]
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: backup }
        spec:
          resourceSelectors:
            - { apiVersion: v1, kind: PersistentVolumeClaim }
            - { apiVersion: batch/v1, kind: CronJob }
          clusterSelector: { matchLabels: { env: prod } }
  - cluster: eu
    expect:
      - { apiVersion: v1, kind: PersistentVolumeClaim, metadata: { name: data }, status: { phase: Bound } }
      - { apiVersion: batch/v1, kind: Job, metadata: { name: backup-31557602 }, status: { succeeded: 1 } }
  - expectQuiet: 5m
  - { cluster: eu, relabel: {} }
  - { cluster: eu, expectCount: { apiVersion: v1, kind: PersistentVolume, count: 0 } }
  - { cluster: eu, expectCount: { apiVersion: v1, kind: Pod, count: 0 } }
