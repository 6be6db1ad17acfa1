version: 1
name: A list that a member began goes when the hub drops it, although its last item is edited meanwhile
invariants: [members-converge, status-is-true, takes-only-needed]
clusters:
  - name: hub
  - name: eu
controllers: [placement]
steps:
  - apply: &widgets
      apiVersion: apiextensions.k8s.io/v1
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
                properties:
                  spec:
                    type: object
                    properties:
                      parts:
                        type: array
                        x-kubernetes-list-type: map
                        x-kubernetes-list-map-keys: [id]
                        items:
                          type: object
                          required: [id]
                          properties:
                            id: { type: integer }
                            size: { type: integer }
  - apply: *widgets
    cluster: eu
  - wait: 1s
  - apply:
      - { apiVersion: example.com/v1, kind: Widget, metadata: { name: w } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec:
          resourceSelectors:
            - { apiVersion: example.com/v1, kind: Widget }
  - expect: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w } }
    cluster: eu
  - patch: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { parts: [] } }
    cluster: eu
  - patch: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { parts: [{ id: 1 }] } }
  - wait: 1s
  - patch: { apiVersion: example.com/v1, kind: Widget, metadata: { name: w }, spec: { parts: null } }
  - wait: 500ms
  - patch:
      {
        apiVersion: example.com/v1,
        kind: Widget,
        metadata: { name: w },
        spec: { parts: [{ id: 1, size: 1 }] },
      }
    cluster: eu
  - wait: 5s
  - expect:
      apiVersion: fleetwright.dev/v1alpha1
      kind: Placement
      metadata: { name: p }
      status:
        clusters:
          - { name: eu, state: Synced, revision: 2 }
    within: 15s
