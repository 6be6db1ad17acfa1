version: 1
name: a custom resource's map or list loses its last entry
clusters:
  - name: hub
  - name: eu
controllers: [placement]
steps:
  - apply:
      - apiVersion: apiextensions.k8s.io/v1
        kind: CustomResourceDefinition
        metadata: { name: widgets.example.com }
        spec:
          group: example.com
          scope: Namespaced
          names: { plural: widgets, kind: Widget }
          versions:
            - name: v1
              served: true
              storage: true
              schema:
                openAPIV3Schema:
                  type: object
                  required: [spec]
                  properties:
                    spec:
                      type: object
                      required: [ids]
                      properties:
                        ids: { type: array, items: { type: integer }, x-kubernetes-list-type: set }
                        tags: { type: object, additionalProperties: { type: string } }
                        parts:
                          type: array
                          x-kubernetes-list-type: map
                          x-kubernetes-list-map-keys: [name]
                          items:
                            type: object
                            required: [name]
                            properties:
                              name: { type: string }
                              tags: { type: object, additionalProperties: { type: string } }
  - wait: 1s
  - apply:
      - apiVersion: example.com/v1
        kind: Widget
        metadata: { name: w, namespace: default }
        spec: { ids: [1], tags: { a: '1' }, parts: [{ name: ours, tags: { a: '1' } }] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: ClusterPlacement
        metadata: { name: all }
        spec:
          resourceSelectors:
            - {
                apiVersion: apiextensions.k8s.io/v1,
                kind: CustomResourceDefinition,
                name: widgets.example.com,
              }
            - { apiVersion: example.com/v1, kind: Widget, namespace: default }
  - expect: &synced
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: all }
      status: { clusters: [{ name: eu, state: Synced, revision: 0 }] }
  - cluster: eu
    manager: local-team
    apply:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: w }
      spec: { parts: [{ name: theirs, tags: { a: own } }] }
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: w }
      spec: { tags: { a: null }, parts: [{ name: ours, tags: {} }] }
  - expect:
      <<: *synced
      status: { clusters: [{ name: eu, state: Synced, revision: 1 }] }
  - cluster: eu
    expect:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: w }
      spec:
        tags: { a: null }
        parts: [{ name: ours, tags: { a: null } }, { name: theirs, tags: { a: own } }]
  - patch:
      apiVersion: example.com/v1
      kind: Widget
      metadata: { name: w }
      spec: { ids: [] }
  - expect:
      <<: *synced
      status: { clusters: [{ name: eu, state: Synced, revision: 2 }] }
