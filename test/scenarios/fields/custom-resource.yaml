version: 1
name: a custom resource is adopted past its own rules, and keeps the member's ignored value
clusters:
  - name: hub
  - name: eu
steps:
  - apply: &definition
      - {
          apiVersion: apiextensions.k8s.io/v1,
          kind: CustomResourceDefinition,
          metadata: { name: pumps.example.com },
          spec:
            {
              group: example.com,
              scope: Namespaced,
              names: { kind: Pump, plural: pumps },
              versions:
                [
                  {
                    name: v1,
                    served: true,
                    storage: true,
                    schema:
                      {
                        openAPIV3Schema:
                          {
                            type: object,
                            properties:
                              {
                                spec:
                                  {
                                    type: object,
                                    oneOf: [{ required: [rate] }, { required: [curve] }],
                                    properties:
                                      {
                                        rate: { type: string },
                                        curve: { type: string },
                                        note: { type: string },
                                        limits: { type: object, x-kubernetes-preserve-unknown-fields: true },
                                      },
                                  },
                              },
                          },
                      },
                  },
                ],
            },
        }
  - cluster: eu
    apply: *definition
  - cluster: eu
    manager: local
    apply:
      - {
          apiVersion: example.com/v1,
          kind: Pump,
          metadata: { name: a },
          spec: { curve: flat, note: theirs, limits: { steps: [{ at: low, max: 1 }, { at: high, max: 2 }] } },
        }
  - apply:
      - {
          apiVersion: example.com/v1,
          kind: Pump,
          metadata: { name: a },
          spec: { rate: fast, limits: { steps: [{ at: low, max: 5 }, { at: high, max: 6 }] } },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec:
            {
              resourceSelectors: [{ apiVersion: example.com/v1, kind: Pump }],
              whenExists: Adopt,
              ignoreFields: [{ target: { kind: Pump }, paths: [/spec/limits/steps/1/max] }],
            },
        }
  - cluster: eu
    expect:
      - {
          apiVersion: example.com/v1,
          kind: Pump,
          metadata: { name: a },
          spec:
            {
              rate: fast,
              curve: null,

              note: theirs,
              limits: { steps: [{ at: low, max: 5 }, { at: high, max: 2 }] },
            },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - cluster: eu
    manager: kubectl-edit
    patch:
      {
        apiVersion: example.com/v1,
        kind: Pump,
        metadata: { name: a },
        spec: { limits: { steps: [{ at: low, max: 5 }, { at: high, max: 9 }] } },
      }
  - expectQuiet: 3s
  - cluster: eu
    manager: kubectl-edit
    patch:
      { apiVersion: example.com/v1, kind: Pump, metadata: { name: a }, spec: { rate: null, curve: steep } }
  - cluster: eu
    expect:
      - {
          apiVersion: example.com/v1,
          kind: Pump,
          metadata: { name: a },
          spec: { rate: fast, curve: null, limits: { steps: [{ at: low, max: 5 }, { at: high, max: 9 }] } },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - expectQuiet: 3s
