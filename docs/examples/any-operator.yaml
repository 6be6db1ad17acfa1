version: 1
name: a Widget gets its ConfigMap, and takes it along
clusters:
  - name: hub
steps:
  - apply: ./crds
  - apply:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: a
      spec:
        size: 1
  - expect:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: a-config
  - delete:
      apiVersion: example.com/v1
      kind: Widget
      metadata:
        name: a
  - expectAbsent:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: a-config
