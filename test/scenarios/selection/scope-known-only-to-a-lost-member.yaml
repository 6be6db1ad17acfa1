version: 1
name: an unwrapped kind is taken as written while the only member that defines it is cut off
invariants: [revisions-follow-hub]
clusters:
  - name: hub
  - name: eu
controllers: [placement]
steps:
  - apply:
      - apiVersion: v1
        kind: Namespace
        metadata: { name: tools }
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
      - apiVersion: fleetwright.dev/v1alpha1
        kind: ClusterPlacement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: v1, kind: ConfigMap, name: agent, unwrap: true }
    namespace: tools
  - partition: eu
    afterRequests: 1000
  - patch:
      apiVersion: v1
      kind: ConfigMap
      metadata: { name: agent }
      data: { definition.yaml: null }
    name: the members tell the scope of a kind that only they still have
    namespace: tools
