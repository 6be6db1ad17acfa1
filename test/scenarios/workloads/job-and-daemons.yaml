version: 1
name: a stage waits until its Job is complete and its daemons are ready
clusters:
  - name: hub
  - name: canary
    labels: { ring: canary }
    nodes: 2
    models: [jobs, daemonSets]
  - name: prod
    nodes: 3
    models: [jobs, daemonSets]
steps:
  - apply:
      - apiVersion: batch/v1
        kind: Job
        metadata: { name: migrate }
        spec:
          template:
            metadata: { annotations: { sim.fleetwright.dev/run-time: 1m } }
            spec: { restartPolicy: Never, containers: [{ name: migrate, image: 'migrate:1' }] }
      - apiVersion: apps/v1
        kind: DaemonSet
        metadata: { name: agent }
        spec:
          selector: { matchLabels: { app: agent } }
          template:
            metadata: { labels: { app: agent } }
            spec: { containers: [{ name: agent, image: 'agent:1' }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: agent }
        spec:
          resourceSelectors:
            - { apiVersion: batch/v1, kind: Job }
            - { apiVersion: apps/v1, kind: DaemonSet }
          rollout:
            stages: [{ name: canary, clusterSelector: { matchLabels: { ring: canary } } }]
            deadline: 3m
            onFailure: Rollback
  - wait: 50s
  - name: the canary's Job still runs
    cluster: prod
    within: 1s
    expectAbsent: { apiVersion: apps/v1, kind: DaemonSet, metadata: { name: agent } }
  - cluster: prod
    expect:
      - { apiVersion: batch/v1, kind: Job, metadata: { name: migrate }, status: { succeeded: 1 } }
      - { apiVersion: apps/v1, kind: DaemonSet, metadata: { name: agent }, status: { numberReady: 3 } }
  - { cluster: canary, failPods: { image: 'agent:2' } }
  - patch:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: { name: agent }
      spec: { template: { spec: { containers: [{ name: agent, image: 'agent:2' }] } } }
  - wait: 2m
  - name: the bad image stops at one node of the canary
    cluster: canary
    within: 1s
    expect:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: { name: agent }
      status: { updatedNumberScheduled: 1, numberReady: 1 }
  - name: it is rolled back
    cluster: canary
    expect:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: { name: agent }
      spec: { template: { spec: { containers: [{ image: 'agent:1' }] } } }
      status: { updatedNumberScheduled: 2, numberReady: 2 }
  - name: and never reached prod
    cluster: prod
    expect: { apiVersion: apps/v1, kind: DaemonSet, metadata: { name: agent, generation: 1 } }
