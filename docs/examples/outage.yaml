version: 1
name: an edit reaches every member, despite an outage and a crash
clusters:
  - name: hub
  - name: eu
  - name: us
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: flags
        data:
          theme: light
      - apiVersion: v1
        kind: Secret
        metadata:
          name: database
        stringData:
          password: swordfish
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: web
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: ConfigMap
            - apiVersion: v1
              kind: Secret
  - wait: 1s
  - partition: us
  - crash:
      afterWrites: 2
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: flags
      data:
        theme: dark
  - cluster: eu
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: flags
      data:
        theme: dark
  - wait: 1m
  # Nothing heals the partition, so this fails, and the report has a failure to show.
  - cluster: us
    expect:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: flags
      data:
        theme: dark
    within: 1m
