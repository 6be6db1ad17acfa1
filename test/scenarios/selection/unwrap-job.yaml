version: 1
name: a wrapped Job runs on each member, and not on the hub
clusters:
  - name: hub
  - name: eu
    labels:
      region: west
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: migration
        data:
          job.yaml: |
            apiVersion: batch/v1
            kind: Job
            metadata:
              name: migrate
            spec:
              template:
                spec:
                  restartPolicy: Never
                  containers:
                    - name: migrate
                      image: migrate:1
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: migration
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: ConfigMap
              name: migration
              unwrap: true
          overrides:
            - target:
                kind: Job
              merge:
                metadata:
                  annotations:
                    where: ${cluster.name} in ${cluster.labels.region}
  - cluster: eu
    expect:
      apiVersion: batch/v1
      kind: Job
      metadata:
        name: migrate
        annotations:
          where: eu in west
  - expectAbsent:
      apiVersion: batch/v1
      kind: Job
      metadata:
        name: migrate
