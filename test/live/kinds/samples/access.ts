import { conditions, samplesOf } from './sample.js'

const reading = { apiGroups: [''], resources: ['pods'], verbs: ['get'] }
const role = {
  content: { rules: [reading] },
  changes: [{ rules: [] }],
  variants: [
    { rules: [{}] },
    { rules: [{ nonResourceURLs: ['/healthz'], verbs: ['get'] }] },
    { rules: [{ ...reading, nonResourceURLs: ['/healthz'] }] },
  ],
}
const binding = {
  content: {
    roleRef: { kind: 'ClusterRole', name: 'reader' },
    subjects: [
      { kind: 'User', name: 'a' },
      { kind: 'Group', name: 'b' },
      { kind: 'ServiceAccount', name: 'c', namespace: '$ns' },
    ],
  },
  changes: [{ subjects: [] }, { roleRef: { name: 'writer' } }],
  variants: [
    { roleRef: null },
    { roleRef: { kind: 'Role', apiGroup: 'v1', name: 'a/b' } },
    { subjects: [{ kind: 'ServiceAccount', name: 'a' }] },
    {
      subjects: [
        {},
        { kind: 'User', name: 'a', apiGroup: 'v1' },
        { kind: 'ServiceAccount', name: 'A', apiGroup: 'v1' },
      ],
    },
  ],
}

/** No such resource exists, so the real server never calls a webhook or runs a policy. */
const rules = [
  { apiGroups: ['absent.example.com'], apiVersions: ['v1'], operations: ['CREATE'], resources: ['things'] },
]
const service = { name: 'absent', namespace: '$ns' }
const webhook = {
  name: 'check.example.com',
  admissionReviewVersions: ['v1'],
  sideEffects: 'None',
  clientConfig: { service },
  rules,
}
const webhooks = {
  content: { webhooks: [webhook] },
  changes: [{ webhooks: [{ ...webhook, timeoutSeconds: 3 }] }],
}

/** For the subject CN=sample. Its key was thrown away. */
export const signingRequestPem =
  'LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHUU1FUUNBUUF3RVRFUE1BMEdBMVVFQXd3R2MyRnRjR3hsTUNvd0JRWURLMlZ3QXlFQWRwbnJDSTl4YkZ5dwpLcmtET2NDVjBNYU9jOEE2TDE5YTdKQVJWVkRKVDN1Z0FEQUZCZ01yWlhBRFFRRGJTM2cvcXJQZHR2bmRONUFxCnRkMTVUQS9IZTVDZXcxTEdnR1huMkJWc3F4M1o5Q3lsOUxvZkRrRTJCb2RTZ0VWcGpqdk01TkYzUUxPNXlHT0gKUmpjSAotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K'

export const accessSamples = [
  ...samplesOf('rbac.authorization.k8s.io/v1', {
    Role: role,
    ClusterRole: role,
    RoleBinding: binding,
    ClusterRoleBinding: binding,
  }),
  ...samplesOf('certificates.k8s.io/v1', {
    CertificateSigningRequest: {
      content: {
        spec: { request: signingRequestPem, signerName: 'example.com/signer', usages: ['client auth'] },
      },
      changes: [{ spec: { signerName: 'example.com/other' } }],
      status: {
        conditions: [
          { type: 'Seen', status: 'True' },
          { type: 'Approved', status: 'True' },
        ],
      },
    },
  }),
  ...samplesOf('admissionregistration.k8s.io/v1', {
    MutatingWebhookConfiguration: webhooks,
    ValidatingWebhookConfiguration: webhooks,
    ValidatingAdmissionPolicy: {
      content: {
        spec: {
          matchConstraints: { resourceRules: rules, excludeResourceRules: rules },
          validations: [{ expression: 'true' }],
        },
      },
      changes: [{ spec: { failurePolicy: 'Ignore' } }],
      status: { conditions },
    },
    ValidatingAdmissionPolicyBinding: {
      content: {
        spec: { policyName: 'absent', validationActions: ['Deny'], matchResources: { resourceRules: rules } },
      },
      changes: [{ spec: { validationActions: ['Warn'] } }],
    },
  }),
  ...samplesOf('apiregistration.k8s.io/v1', {
    APIService: {
      name: 'v1.api.$ns.example.com',
      content: {
        spec: { group: 'api.$ns.example.com', version: 'v1', groupPriorityMinimum: 10, versionPriority: 10 },
      },
      changes: [{ spec: { versionPriority: 20 } }],
      status: { conditions },
      variants: [{ spec: { service } }],
      hasController: true,
    },
  }),
]
