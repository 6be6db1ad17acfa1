version: 1
name: an older placement is not waited for while its pinned revision is missing
seed: 3
invariants:
  - writes-only-wanted
clusters:
  - name: hub
  - name: eu
  - name: us
    labels:
      region: us
steps:
  - apply:
      apiVersion: v1
      kind: Namespace
      metadata:
        name: shop
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: open
          namespace: shop
        data:
          manifests: |-
            {"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"},"data":{"k":"2"}}
            ---
            *
      - apiVersion: v1
        kind: Secret
        metadata:
          name: sealed
          namespace: shop
        stringData:
          manifests: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"b"},"data":{"k":"wrapped-01"}}'
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: a
          namespace: shop
      - apiVersion: v1
        kind: Secret
        metadata:
          name: s
          namespace: shop
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: q
          namespace: shop
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: ConfigMap
              name: a
  - wait: 1s
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata:
        name: all
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: Namespace
            name: shop
            withContents: true
          - apiVersion: v1
            kind: ConfigMap
            name: open
            unwrap: true
  - patch:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata:
        name: all
      spec:
        revision: 0
    afterRequests: 1000
  - crash: now
    afterRequests: 1000
  - delete:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: q
        namespace: shop
    afterRequests: 1000
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata:
        name: p
        namespace: shop
      spec:
        resourceSelectors:
          - apiVersion: v1
            kind: Secret
            name: sealed
            unwrap: true
          - apiVersion: v1
            kind: Secret
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: open
        namespace: shop
      data:
        manifests: |-
          {"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"},"data":{"k":"1"}}
          ---
          {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"web","namespace":"shop"},"spec":{"replicas":1,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"name":"web","image":"web:1","envFrom":[{"secretRef":{"name":"s"}}]}]}}}}
    afterRequests: 1
  - wait: 10s
