# An atomic map that is wanted empty is a field like any other: an edit takes it from us.
version: 1
name: an edit to an empty selector is reverted
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      - apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata: { name: deny-all }
        spec: { podSelector: {}, policyTypes: [Ingress] }
      - apiVersion: fleetwright.dev/v1alpha1
        kind: Placement
        metadata: { name: p }
        spec: { resourceSelectors: [{ apiVersion: networking.k8s.io/v1, kind: NetworkPolicy }] }
  - cluster: eu
    expect: &everyPod
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: deny-all }
      spec: { podSelector: { matchLabels: null } }
  - cluster: eu
    patch:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: { name: deny-all }
      spec: { podSelector: { matchLabels: { app: none } } }
  - cluster: eu
    expect: *everyPod
  - expectQuiet: 2m
