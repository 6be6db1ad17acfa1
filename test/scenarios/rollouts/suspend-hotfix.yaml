version: 1
name: a canary that is suspended and patched by hand does not finish the soak of a revision that it no longer runs
clusters:
  - { name: hub }
  - { name: lab, labels: { ring: canary } }
  - { name: eu }
steps:
  - apply:
      - &v1 { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { version: '1' } }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: app }
        spec:
          resourceSelectors: [{ apiVersion: v1, kind: ConfigMap }]
          rollout:
            { stages: [{ name: canary, clusterSelector: { matchLabels: { ring: canary } }, soak: 2m }] }
  - { cluster: eu, expect: *v1 }
  - apply: &v2 { apiVersion: v1, kind: ConfigMap, metadata: { name: app }, data: { version: '2' } }
  - { cluster: lab, expect: *v2 }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { suspend: { matchLabels: { ring: canary } } },
      }
  - wait: 1s
  - { cluster: lab, patch: *v1 }
  - wait: 10m
  - { cluster: eu, expect: *v1 }
  - patch:
      {
        apiVersion: fleetwright.dev/v1alpha1,
        kind: Placement,
        metadata: { name: app },
        spec: { suspend: null },
      }
  - wait: 110s
  - { cluster: eu, expect: *v1 }
  - { cluster: eu, expect: *v2 }
