version: 1
name: a Namespace brings what users put in it, of kinds that appear later too, and nothing that controllers made
clusters: [{ name: hub, nodes: 1 }, { name: eu }]
steps:
  - namespace: shop
    apply:
      - { apiVersion: v1, kind: Namespace, metadata: { name: shop } }
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: settings }
        data: { k: v }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: kube-root-ca.crt } }
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: default } }
      - apiVersion: v1
        kind: Service
        metadata: { name: web }
        spec: { selector: { app: db }, ports: [{ port: 80 }] }
      - apiVersion: v1
        kind: Service
        metadata: { name: outside }
        spec: { ports: [{ port: 80 }] }
      - { apiVersion: v1, kind: Endpoints, metadata: { name: web } }
      - apiVersion: v1
        kind: Endpoints
        metadata: { name: outside }
        subsets: [{ addresses: [{ ip: 192.0.2.1 }], ports: [{ port: 80 }] }]
      - { apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: { name: leader } }
      - apiVersion: apps/v1
        kind: StatefulSet
        metadata: { name: db }
        spec:
          serviceName: web
          selector: { matchLabels: { app: db } }
          template:
            metadata: { labels: { app: db } }
            spec: { containers: [{ name: c, image: 'db:1' }] }
          volumeClaimTemplates:
            - metadata: { name: data }
              spec:
                accessModes: [ReadWriteOnce]
                resources: { requests: { storage: 1Gi } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: ClusterPlacement
        metadata: { name: shop }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: Namespace, name: shop, withContents: true }]
  - namespace: shop
    expect:
      - { apiVersion: v1, kind: PersistentVolumeClaim, metadata: { name: data-db-0 } }
      - { apiVersion: v1, kind: Pod, metadata: { name: db-0 } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: ClusterPlacement
        metadata: { name: shop }
        status: { conditions: [{ type: Synced, status: 'True' }] }
  - cluster: eu
    namespace: shop
    expect:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: settings } }
      - { apiVersion: v1, kind: Service, metadata: { name: web } }
      - { apiVersion: v1, kind: Endpoints, metadata: { name: outside } }
      - { apiVersion: apps/v1, kind: StatefulSet, metadata: { name: db } }
  - cluster: eu
    namespace: shop
    expectAbsent:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: kube-root-ca.crt } }
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: default } }
      - { apiVersion: v1, kind: PersistentVolumeClaim, metadata: { name: data-db-0 } }
      - { apiVersion: v1, kind: Endpoints, metadata: { name: web } }
      - { apiVersion: v1, kind: Pod, metadata: { name: db-0 } }
      - { apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: { name: leader } }
  - name: a claim that its StatefulSet leaves behind is still a controller's
    namespace: shop
    delete: { apiVersion: apps/v1, kind: StatefulSet, metadata: { name: db } }
  - cluster: eu
    namespace: shop
    expectAbsent:
      - { apiVersion: apps/v1, kind: StatefulSet, metadata: { name: db } }
      - { apiVersion: v1, kind: PersistentVolumeClaim, metadata: { name: data-db-0 } }
  - cluster: eu
    apply: &definition
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: widgets.example.com }
      spec:
        group: example.com
        scope: Namespaced
        names: { kind: Widget, plural: widgets }
        versions:
          - name: v1
            served: true
            storage: true
            schema:
              openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
  - apply: *definition
  - namespace: shop
    apply:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: w }
      spec: { size: 1 }
  - cluster: eu
    namespace: shop
    within: 1s
    expect:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: w }
      spec: { size: 1 }
  - delete:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata: { name: widgets.example.com }
  - cluster: eu
    namespace: shop
    expectAbsent: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w } }
  - expectQuiet: 10m
