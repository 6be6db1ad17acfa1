version: 1
name: A member is asked for a kind that one revision lacks
invariants: [no-needless-reads, members-converge]
seed: 1
clusters:
  - name: hub
  - name: eu
    labels:
      env: prod
      region: eu
controllers: [placement]
steps:
  - apply:
      - apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        metadata: { name: check }
  - apply:
      apiVersion: fleetwright.dev/v1alpha1
      kind: ClusterPlacement
      metadata: { name: all }
      spec:
        resourceSelectors:
          - apiVersion: admissionregistration.k8s.io/v1
            kind: ValidatingWebhookConfiguration
            name: check
  - wait: 1s
  - delete:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata: { name: check }
  - apply:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata: { name: check }
    afterRequests: 14
  - wait: 1s
