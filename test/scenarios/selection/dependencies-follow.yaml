version: 1
name: a workload brings what its template names, also when that is made or edited later
clusters: [{ name: hub }, { name: eu }]
steps:
  - apply:
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: runner } }
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: settings }
        data: { k: one }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: unrelated } }
      - apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: { name: data }
        spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
      - apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec:
              serviceAccountName: runner
              volumes: [{ name: data, persistentVolumeClaim: { claimName: data } }]
              containers:
                - name: c
                  image: 'web:1'
                  envFrom:
                    - { configMapRef: { name: settings } }
                    - { configMapRef: { name: extra, optional: true } }
                    - { secretRef: { name: token } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: apps/v1
              kind: Deployment
              name: web
              withDependencies: true
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status:
        conditions:
          - { type: Synced, status: 'True' }
          - type: Matched
            reason: ObjectMissing
            message: 'not on the hub: Secret default/token, which Deployment default/web needs'
  - cluster: eu
    expect:
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: runner } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: settings } }
      - { apiVersion: v1, kind: PersistentVolumeClaim, metadata: { name: data } }
      - { apiVersion: apps/v1, kind: Deployment, metadata: { name: web } }
  - apply:
      - { apiVersion: v1, kind: Secret, metadata: { name: token } }
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: settings }
        data: { k: two }
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status: { conditions: [{ type: Matched, status: 'True' }] }
  - apply: { apiVersion: v1, kind: ConfigMap, metadata: { name: extra } }
  - cluster: eu
    expect:
      - { apiVersion: v1, kind: Secret, metadata: { name: token } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: extra } }
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: settings }
        data: { k: two }
  - patch:
      apiVersion: apps/v1
      kind: Deployment
      metadata: { name: web }
      spec: { template: { spec: { containers: [{ name: c, image: 'web:2' }] } } }
  - cluster: eu
    expectAbsent:
      - { apiVersion: v1, kind: Secret, metadata: { name: token } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: extra } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: settings } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: unrelated } }
  - expectQuiet: 1m
