version: 1
name: widgets get their ConfigMaps, and take them along
clusters: [{ name: hub }]
steps:
  - apply: ./crd.yaml
  - apply:
      - { apiVersion: example.com/v1, kind: Widget, metadata: { name: a }, spec: { size: 1 } }
      - { apiVersion: example.com/v1, kind: Widget, metadata: { name: b }, spec: { size: 1, colour: red } }
  - expectCount: { apiVersion: v1, kind: ConfigMap, labelSelector: widget, count: 4 }
  - patch: { apiVersion: example.com/v1, kind: Widget, metadata: { name: a }, spec: { size: 2 } }
  - expect: { apiVersion: v1, kind: ConfigMap, metadata: { name: a-config }, data: { size: '2' } }
  - delete: { apiVersion: example.com/v1, kind: Widget, metadata: { name: b } }
  - expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: b-config } }
