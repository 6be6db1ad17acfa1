version: 1
name: a stage is removed while it soaks
invariants: [stays-quiet, progress-is-true]
clusters:
  - { name: hub }
  - { name: lab, labels: { ring: canary } }
  - { name: us, labels: { region: us } }
  - { name: ap, labels: { region: ap } }
steps:
  - apply:
      - apiVersion: v1
        kind: ConfigMap
        metadata:
          name: b
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata:
          name: p
        spec:
          resourceSelectors:
            - apiVersion: v1
              kind: ConfigMap
          rollout:
            stages:
              - name: canary
                clusterSelector:
                  matchLabels:
                    region: us
                soak: 10s
              - name: early
                clusterSelector:
                  matchLabels:
                    ring: canary
                soak: 1m
  - { wait: 70s }
  - {
      patch:
        {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: Placement,
          metadata: { name: p },
          spec: { rollout: { stages: [{ name: canary }] } },
        },
    }
