# A CA bundle that an annotation asks for is left to each member's injector. Any other is copied.
version: 1
name: injected bundle
clusters:
  - { name: hub }
  - { name: eu }
steps:
  - apply:
      - apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        metadata: { name: injected, annotations: { cert-manager.io/inject-ca-from: shop/serving } }
        webhooks:
          &hooks [
            {
              name: a.example.com,
              sideEffects: None,
              admissionReviewVersions: [v1],
              clientConfig: { service: { namespace: shop, name: hook }, caBundle: aHVi },
            },
          ]
      - {
          apiVersion: admissionregistration.k8s.io/v1,
          kind: ValidatingWebhookConfiguration,
          metadata: { name: chosen },
          webhooks: *hooks,
        }
      - {
          apiVersion: v1,
          kind: ConfigMap,
          metadata: { name: trust, annotations: { service.beta.openshift.io/inject-cabundle: 'true' } },
          data: { service-ca.crt: hub, note: mine },
        }
      - {
          apiVersion: fleetwright.dev/v1alpha1,
          kind: ClusterPlacement,
          metadata: { name: p },
          spec:
            {
              resourceSelectors:
                [
                  { apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration },
                  { apiVersion: v1, kind: ConfigMap, name: trust },
                ],
            },
        }
  - cluster: eu
    expect:
      - {
          apiVersion: admissionregistration.k8s.io/v1,
          kind: ValidatingWebhookConfiguration,
          metadata: { name: injected },
          webhooks: [{ clientConfig: { caBundle: null } }],
        }
      - {
          apiVersion: admissionregistration.k8s.io/v1,
          kind: ValidatingWebhookConfiguration,
          metadata: { name: chosen },
          webhooks: [{ clientConfig: { caBundle: aHVi } }],
        }
      - {
          apiVersion: v1,
          kind: ConfigMap,
          metadata: { name: trust },
          data: { service-ca.crt: null, note: mine },
        }
  - cluster: eu
    manager: injector
    apply:
      {
        apiVersion: admissionregistration.k8s.io/v1,
        kind: ValidatingWebhookConfiguration,
        metadata: { name: injected },
        webhooks: [{ name: a.example.com, clientConfig: { caBundle: ZXU= } }],
      }
  - expectQuiet: 2s
  - patch:
      {
        apiVersion: admissionregistration.k8s.io/v1,
        kind: ValidatingWebhookConfiguration,
        metadata: { name: injected, labels: { edited: 'yes' } },
      }
  - cluster: eu
    expect:
      {
        apiVersion: admissionregistration.k8s.io/v1,
        kind: ValidatingWebhookConfiguration,
        metadata: { name: injected, labels: { edited: 'yes' } },
        webhooks: [{ clientConfig: { caBundle: ZXU= } }],
      }
