version: 1
name: an ignored key is neither copied nor reverted, for as long as it is ignored
clusters:
  - name: hub
  - name: eu
steps:
  - apply:
      - {
          apiVersion: v1,
          kind: ConfigMap,
          metadata: { name: ca, annotations: { example.com/by: hub } },
          data: { k: v, bundle: hub },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
  - apply:
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec:
            {
              resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }],
              ignoreFields:
                [
                  {
                    target: { kind: ConfigMap },
                    paths: [/data/bundle, /metadata/annotations/example.com~1by],
                  },
                ],
            },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { observedGeneration: 2 },
      }
  - apply:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: ca }, data: { k: w, bundle: newer } }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: new }, data: { k: v, bundle: hub } }
  - cluster: eu
    expect:
      - {
          apiVersion: v1,
          kind: ConfigMap,
          metadata: { name: ca, annotations: { example.com/by: hub } },
          data: { k: w, bundle: hub },
        }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: new }, data: { k: v, bundle: null } }
  - cluster: eu
    manager: kubectl-edit
    patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: ca }, data: { bundle: own } }
  - expectQuiet: 3s
  - cluster: eu
    manager: kubectl-edit
    patch: { apiVersion: v1, kind: ConfigMap, metadata: { name: ca }, data: { k: edited } }
  - cluster: eu
    expect:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: ca }, data: { k: w, bundle: own } }
  - apply:
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec:
            {
              resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }],
              ignoreFields: [{ target: { kind: ConfigMap }, paths: [/metadata/name] }],
            },
        }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ status: 'False', reason: InvalidSpec }] },
      }
  - cluster: eu
    expect:
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: ca }, data: { bundle: own } }
  - apply:
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }] },
        }
  - cluster: eu
    expect:
      - {
          apiVersion: v1,
          kind: ConfigMap,
          metadata: { name: ca, annotations: { example.com/by: null } },
          data: { bundle: newer },
        }
      - { apiVersion: v1, kind: ConfigMap, metadata: { name: new }, data: { bundle: hub } }
  - expect:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: p },
        status: { conditions: [{ type: Synced, status: 'True' }] },
      }
