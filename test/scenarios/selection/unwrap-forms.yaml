version: 1
name: manifests in a ConfigMap are placed in its stead, each in the scope of its kind
clusters: [{ name: hub }, { name: eu }]
steps:
  - namespace: tools
    apply:
      - { apiVersion: v1, kind: Namespace, metadata: { name: tools } }
      - apiVersion: v1
        kind: ConfigMap
        metadata: { name: agent }
        data:
          several.yaml: |
            apiVersion: v1
            kind: ServiceAccount
            metadata: { name: agent, annotations: null }
            ---
            apiVersion: rbac.authorization.k8s.io/v1
            kind: ClusterRole
            metadata: { name: agent, namespace: ignored }
            ---
            apiVersion: example.com/v1
            kind: Widget
            metadata: { name: w }
          definition.yaml: |
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: { name: widgets.example.com }
            spec:
              group: example.com
              scope: Namespaced
              names: { kind: Widget, plural: widgets }
              versions:
                - { name: v1, served: true, storage: true, schema: { openAPIV3Schema: { type: object } } }
          list.json: |
            {"apiVersion": "v1", "kind": "ConfigMapList", "items": [{"metadata": {"name": "a", "namespace": "other"}}]}
          empty: ''
        binaryData:
          # {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}
          encoded: e2FwaVZlcnNpb246IHYxLCBraW5kOiBDb25maWdNYXAsIG1ldGFkYXRhOiB7bmFtZTogYn19
      - apiVersion: fleetwright.dev/v1alpha1
        kind: ClusterPlacement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: ConfigMap
              namespace: tools
              name: agent
              unwrap: true
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: p }
      status:
        conditions: [{ type: Synced, status: 'True' }, { type: Matched, status: 'True' }]
  - cluster: eu
    namespace: tools
    expect:
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: agent } }
      - { apiVersion: example.com/v1, kind: Widget, metadata: { name: w } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: b } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: a, namespace: other } }
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: ClusterRole
        metadata: { name: agent }
  - cluster: eu
    namespace: tools
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: agent } }
  - namespace: tools
    expectAbsent:
      - { apiVersion: v1, kind: ServiceAccount, metadata: { name: agent } }
      - apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: { name: widgets.example.com }
  - name: the members tell the scope of a kind that only they still have
    namespace: tools
    patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: agent }
      data: { definition.yaml: null, list.json: null }
  - crash: now
  - cluster: eu
    expectAbsent: { apiVersion: v1, kind: ConfigMap, metadata: { name: a, namespace: other } }
  - cluster: eu
    namespace: tools
    expect: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w } }
  - expectQuiet: 1m
