version: 1
name: An integer beyond 2^53 reaches a member with every digit
clusters:
  - name: hub
  - name: eu
  - { name: us, labels: { region: us } }
steps:
  - apply: topic.yaml
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: topics }
      spec:
        resourceSelectors:
          - { apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, name: topics.example.com }
          - { apiVersion: example.com/v1, kind: Topic, namespace: default }
        overrides:
          - clusterSelector: { matchLabels: { region: us } }
            target: { apiVersion: example.com/v1, kind: Topic, name: orders }
            patch: [{ op: replace, path: /spec/retentionMs, value: 9223372036854775806 }]
  - cluster: eu
    expect: &placed
      apiVersion: example.com/v1
      kind: Topic
      metadata: { name: orders }
      spec: { channel: 1234567890123456789, retentionMs: 9223372036854775807 }
  - cluster: us
    expect: { <<: *placed, spec: { channel: 1234567890123456789, retentionMs: 9223372036854775806 } }
  - name: a change of the last digit on a member is reverted
    cluster: eu
    patch: &neighbour { <<: *placed, spec: { channel: 1234567890123456788 } }
  - cluster: eu
    expect: *placed
  - name: and one on the hub is placed
    patch: *neighbour
  - cluster: eu
    expect: *neighbour
  - expectQuiet: 5m
