import type { Sequence, Step } from '../../../sim/apiserver/recorded/sequence.js'
import { signingRequestPem } from '../../kinds/samples/access.js'

// Only a change to a signing request's status takes the right to sign, which this user lacks.

const as = { username: '$ns-ann', groups: ['system:authenticated'] }
const [rbac, metadata] = ['rbac.authorization.k8s.io/v1', { name: '$ns-a' }]
const type = { apiVersion: 'certificates.k8s.io/v1', kind: 'CertificateSigningRequest' }
const rules = [{ apiGroups: ['certificates.k8s.io'], resources: ['*/status'], verbs: ['patch'] }]
const binding = {
  roleRef: { kind: 'ClusterRole', ...metadata },
  subjects: [{ kind: 'User', name: as.username }],
}
const spec = { request: signingRequestPem, signerName: 'example.com/a', usages: ['client auth'] }

const write = (subresource: string, condition: object): Step => ({
  ...type,
  ...metadata,
  verb: 'patch',
  patchType: 'merge',
  fieldManager: 'one',
  subresource,
  body: { status: { conditions: [{ status: 'True', ...condition }] } },
})

const time = '2020-01-01T00:00:00Z'
const TIMES = {
  'no times': {},
  'a null time': { lastUpdateTime: null },
  'its time of transition': { lastTransitionTime: time },
  'its time of update': { lastUpdateTime: time },
}

export default ['Approved', 'Failed', 'Seen'].flatMap((condition) =>
  Object.entries(TIMES).map(([what, times]) => ({
    name: `the condition ${condition} is repeated with ${what}`,
    wording: true,
    steps: [
      {
        apiVersion: rbac,
        kind: 'ClusterRole',
        verb: 'create',
        fieldManager: 'one',
        body: { metadata, rules },
      },
      {
        apiVersion: rbac,
        kind: 'ClusterRoleBinding',
        verb: 'create',
        fieldManager: 'one',
        body: { metadata, ...binding },
      },
      { ...type, verb: 'create', fieldManager: 'one', body: { metadata, spec } },
      // This waits for the role, so that the next two are likely to fall into one second.
      { ...type, ...metadata, verb: 'get', as },
      write('approval', { type: condition, ...times }),
      { ...write('status', { type: condition, ...times }), as },
    ],
  })),
) satisfies Sequence[]
