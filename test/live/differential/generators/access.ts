import fc from 'fast-check'
import { accountIdentity } from '../../../../sim/apiserver/contract/identity.js'
import type { Sequence, Step } from '../../../sim/apiserver/recorded/sequence.js'
import { signingRequestPem } from '../../kinds/samples/access.js'
import { type Choice, items, maybe, mostly, oneOf, rarely, seldom, shape, weighted } from './choices.js'

const RBAC = 'rbac.authorization.k8s.io'
const AUTHORIZATION = 'authorization.k8s.io/v1'
const AUTHENTICATION = 'authentication.k8s.io/v1'

// Every name starts with the namespace, so no sequence's bindings reach another's users.
const ann = { username: '$ns-ann', groups: ['system:authenticated'] }
const ben = {
  username: '$ns-ben',
  uid: '7',
  groups: ['$ns-team', 'system:authenticated'],
  extra: { scope: ['a'] },
}
const robot = accountIdentity({ namespace: '$ns', name: 'robot' })
const someone = oneOf(ann, ben, robot)
const anyone = weighted([5, someone], [1, undefined])

const some = (...values: unknown[]): Choice => fc.subarray(values, { minLength: 1 })
const few = (...values: unknown[]): Choice =>
  fc.shuffledSubarray(values, { minLength: 1, maxLength: Math.min(3, values.length) })
const request = (apiVersion: string, kind: string, fields: Record<string, unknown>): Choice =>
  shape({ apiVersion, kind, ...fields })

const VERBS = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'deletecollection']
const ROLE_RESOURCES = ['roles', 'rolebindings', 'clusterroles', 'clusterrolebindings']
const RESOURCES = ['configmaps', 'serviceaccounts', 'serviceaccounts/token', 'namespaces', 'services']
const PATHS = ['/metrics', '/logs/a', '/logs/*', '/logs*', '*']
const verbs = weighted([5, some(...VERBS)], [1, ['*']])

const objectRule = weighted(
  [
    5,
    shape({
      apiGroups: weighted([5, ['']], [1, few('', 'apps', '*')]),
      resources: few(...RESOURCES, 'configmaps', 'services/status', 'services/*', '*/status', '*/token', '*'),
      resourceNames: seldom(few('a', 'b', 'robot', '$ns', '')),
      verbs,
    }),
  ],
  [3, shape({ apiGroups: [RBAC], resources: some(...ROLE_RESOURCES), verbs: some(...VERBS) })],
  [
    1,
    shape({
      apiGroups: [RBAC],
      resources: some('roles', 'clusterroles'),
      resourceNames: maybe(few('a', '$ns-a')),
      verbs: some('bind', 'escalate'),
    }),
  ],
  [1, shape({ apiGroups: ['authorization.k8s.io'], resources: ['*'], verbs: ['create'] })],
  [1, shape({ apiGroups: mostly(['*'], []), resources: mostly(['*'], []), verbs: mostly(verbs, []) })],
)
const pathRule = shape({ nonResourceURLs: few(...PATHS), verbs: few('get', 'post', '*') })

const subject = mostly(
  oneOf(
    { kind: 'User', name: ann.username },
    { kind: 'Group', name: '$ns-team' },
    { kind: 'Group', name: 'system:serviceaccounts:$ns' },
    { kind: 'ServiceAccount', name: 'robot', namespace: '$ns' },
  ),
  { kind: 'ServiceAccount', name: 'robot' },
  { kind: 'User', name: robot.username },
  { kind: 'User', name: '$ns-team' },
  { kind: 'Robot', name: 'robot' },
)
const localName = oneOf('a', 'b')
const globalName = oneOf('$ns-a', '$ns-b')
const clusterRoleRef = shape({
  kind: 'ClusterRole',
  name: weighted([6, globalName], [1, oneOf('view', 'system:aggregate-to-view', 'cluster-admin')]),
})
const roleRef = shape({ kind: 'Role', name: localName })
const oddRef = oneOf({ kind: 'Rule', name: 'a' }, { kind: 'Role' }, { kind: 'ClusterRole', name: 'a/b' })
const subjects = items(subject, maybe(subject), maybe(subject))

const GRANTS = {
  Role: { rules: items(objectRule, maybe(objectRule), maybe(objectRule), rarely(pathRule)) },
  ClusterRole: {
    rules: items(objectRule, maybe(objectRule), maybe(pathRule)),
    aggregationRule: seldom(
      { clusterRoleSelectors: [{ matchLabels: { a: 'b' } }] },
      { clusterRoleSelectors: [{ matchExpressions: [{ key: 'a', operator: 'In' }] }] },
      {},
    ),
  },
  RoleBinding: { roleRef: mostly(oneOf(roleRef, clusterRoleRef), oddRef), subjects },
  ClusterRoleBinding: { roleRef: mostly(clusterRoleRef, roleRef, oddRef), subjects },
}

/** A create, an update or an apply of a whole object. */
function writes(
  apiVersion: string,
  kind: string,
  names: Choice,
  content: Record<string, unknown>,
  as: unknown,
) {
  return names.chain((name) => {
    const body = shape({ apiVersion, kind, metadata: { name }, ...content })
    const common = { as, body, fieldManager: 'one', dryRun: rarely(true) }
    return oneOf(
      request(apiVersion, kind, { verb: 'create', ...common }),
      request(apiVersion, kind, { verb: 'update', name, ...common }),
      request(apiVersion, kind, { verb: 'patch', patchType: 'apply', force: true, name, ...common }),
    )
  })
}

const nameOf = (kind: string): Choice => (kind.startsWith('Cluster') ? globalName : localName)
const grant = (kind: keyof typeof GRANTS, as: unknown): Choice =>
  writes(`${RBAC}/v1`, kind, nameOf(kind), GRANTS[kind], as)
const KINDS = Object.keys(GRANTS) as (keyof typeof GRANTS)[]

const grantEdits = oneOf(
  ...KINDS.flatMap((kind) => [
    request(`${RBAC}/v1`, kind, { as: anyone, verb: oneOf('get', 'delete'), name: nameOf(kind) }),
    request(`${RBAC}/v1`, kind, {
      as: someone,
      verb: 'patch',
      patchType: 'merge',
      fieldManager: 'two',
      name: nameOf(kind),
      body: oneOf({}, { metadata: { labels: { a: 'b' } } }, { metadata: { finalizers: ['example.com/a'] } }),
    }),
  ]),
)

const byName = oneOf(
  'metadata.name=a',
  'metadata.name==b',
  'metadata.name!=a',
  'metadata.name=a,metadata.name=b',
)
const objectRequests = oneOf(
  writes('v1', 'ConfigMap', localName, { data: shape({ k: oneOf('1', '2') }) }, anyone),
  writes(
    'v1',
    'Service',
    localName,
    { spec: mostly({ type: 'ExternalName', externalName: 'a' }, {}) },
    anyone,
  ),
  request('v1', 'ConfigMap', {
    as: someone,
    verb: oneOf('get', 'delete'),
    name: localName,
    namespace: mostly('$ns', 'default'),
  }),
  request('v1', 'ConfigMap', {
    as: someone,
    verb: mostly('list', 'deleteCollection'),
    fieldSelector: maybe(byName),
  }),
  request('v1', 'Service', { as: someone, verb: 'get', name: localName, subresource: 'status' }),
  request('v1', 'Namespace', { as: someone, verb: 'get', name: '$ns' }),
  request('v1', 'Namespace', { as: someone, verb: 'list', fieldSelector: 'metadata.name=$ns' }),
  request('v1', 'ServiceAccount', {
    as: anyone,
    verb: 'create',
    name: mostly('robot', 'a'),
    subresource: 'token',
    fieldManager: 'one',
    body: shape({
      metadata: rarely({ name: 'b' }, { uid: 'other' }),
      spec: shape({
        audiences: maybe(['a'], []),
        expirationSeconds: maybe(599, 600, 7200),
        boundObjectRef: seldom(
          { kind: 'Secret', name: 'a' },
          { kind: 'ConfigMap', apiVersion: 'v1', name: 'a' },
        ),
      }),
    }),
  }),
)

const selector = shape({
  rawSelector: maybe('a=b', 'a in', '='),
  requirements: maybe(
    items(
      shape({
        key: mostly('a', ''),
        operator: oneOf('In', 'Exists', 'Near'),
        values: maybe(['b'], ['b', 'c']),
      }),
      maybe({ key: 'b', operator: 'NotIn', values: ['c'] }),
    ),
  ),
})
const resourceAttributes = shape({
  namespace: mostly('$ns', undefined, 'default'),
  verb: oneOf(...VERBS, '*', 'bind'),
  group: seldom('apps', RBAC, '*'),
  resource: oneOf(...RESOURCES, 'configmaps', 'roles', '*'),
  subresource: seldom('status', 'token'),
  name: maybe('a', 'robot'),
  fieldSelector: seldom(selector),
  labelSelector: seldom(selector),
})
const nonResourceAttributes = shape({ path: oneOf(...PATHS, '/logsx', '/api'), verb: oneOf('get', 'post') })
const question = (about: Record<string, unknown>): Choice =>
  weighted(
    [12, shape({ resourceAttributes, ...about })],
    [4, shape({ nonResourceAttributes, ...about })],
    [1, shape({ resourceAttributes: maybe(resourceAttributes), nonResourceAttributes: maybe({}), ...about })],
  )
const asked = question({
  user: mostly(oneOf(ann.username, robot.username), undefined),
  groups: maybe(ben.groups, robot.groups, ['system:masters']),
})
const review = (apiVersion: string, kind: string, spec: unknown, as: unknown): Choice =>
  request(apiVersion, kind, { as, verb: 'create', fieldManager: 'one', body: shape({ spec }) })
const reviews = weighted(
  [3, review(AUTHORIZATION, 'SubjectAccessReview', asked, seldom(someone))],
  [2, review(AUTHORIZATION, 'LocalSubjectAccessReview', asked, seldom(someone))],
  [3, review(AUTHORIZATION, 'SelfSubjectAccessReview', question({}), anyone)],
  [
    1,
    review(
      AUTHORIZATION,
      'SelfSubjectRulesReview',
      shape({ namespace: mostly('$ns', 'default', '') }),
      anyone,
    ),
  ],
  [1, review(AUTHENTICATION, 'SelfSubjectReview', undefined, anyone)],
  [1, review(AUTHENTICATION, 'TokenReview', shape({ token: mostly('made-up', '') }), anyone)],
)

const sequenceOf = (name: string, opening: Choice[], step: Choice): fc.Arbitrary<Sequence> =>
  fc
    .tuple(fc.tuple(...opening), fc.array(step, { minLength: 20, maxLength: 40, size: 'max' }))
    .map((parts) => ({ name, wording: true, defaultRoles: true, steps: parts.flat() as Step[] }))

const account = request('v1', 'ServiceAccount', {
  verb: 'create',
  fieldManager: 'one',
  body: { metadata: { name: 'robot' } },
})

/** An administrator hands out rights, and three others use them, ask about them and try to pass them on. */
export const roleSequences: fc.Arbitrary<Sequence> = sequenceOf(
  'Role',
  [account, ...[...KINDS, ...KINDS].map((kind) => grant(kind, undefined))],
  weighted(
    [8, objectRequests],
    [5, oneOf(...KINDS.map((kind) => grant(kind, anyone)))],
    [2, grantEdits],
    [4, reviews],
  ),
)

const CERTIFICATES = 'certificates.k8s.io'
const signing = (fields: Record<string, unknown>): Choice =>
  request(`${CERTIFICATES}/v1`, 'CertificateSigningRequest', { as: anyone, fieldManager: 'one', ...fields })
const condition = shape({
  type: mostly(oneOf('Approved', 'Approved', 'Denied', 'Failed', 'Seen'), ''),
  status: mostly('True', 'False', '', 'Maybe'),
  reason: maybe('One', 'Two'),
})
const statusChange = shape({
  status: shape({
    conditions: weighted([3, items(condition, seldom(condition))], [1, undefined]),
    certificate: seldom(signingRequestPem, btoa('text')),
  }),
})
const signerRules = items(
  shape({
    apiGroups: [CERTIFICATES],
    resources: mostly(
      ['certificatesigningrequests', '*/approval', '*/status'],
      ['certificatesigningrequests'],
    ),
    verbs: ['*'],
  }),
  shape({
    apiGroups: [CERTIFICATES],
    resources: ['signers'],
    resourceNames: maybe(['example.com/a'], ['example.com/*'], ['example.org/*']),
    verbs: some('approve', 'sign'),
  }),
)
const newRequest = signing({
  verb: 'create',
  body: shape({
    metadata: shape({ name: globalName }),
    spec: shape({
      request: mostly(signingRequestPem, btoa('text')),
      signerName: mostly(
        oneOf('example.com/a', 'example.com/b'),
        '',
        'a',
        'a/b',
        'a.b/C',
        'kubernetes.io/legacy-unknown',
      ),
      usages: mostly(['client auth'], undefined, ['flying'], ['any', 'any']),
      expirationSeconds: seldom(599, 600),
      username: seldom('forged'),
    }),
  }),
})
const subresource = weighted([3, 'approval'], [3, 'status'], [1, undefined])

/** Requests for certificates are made, decided and signed by people who may or may not. */
export const signingSequences: fc.Arbitrary<Sequence> = sequenceOf(
  'CertificateSigningRequest',
  [
    writes(`${RBAC}/v1`, 'ClusterRole', oneOf('$ns-a'), { rules: signerRules }, undefined),
    writes(
      `${RBAC}/v1`,
      'ClusterRoleBinding',
      globalName,
      { roleRef: { kind: 'ClusterRole', name: '$ns-a' }, subjects: items(subject, subject, subject) },
      undefined,
    ),
    newRequest,
    newRequest,
  ],
  weighted(
    [2, newRequest],
    [4, signing({ verb: 'update', name: globalName, subresource, edit: statusChange })],
    [4, signing({ verb: 'patch', patchType: 'merge', name: globalName, subresource, body: statusChange })],
    [1, signing({ verb: 'get', name: globalName, subresource })],
    [1, signing({ verb: 'delete', name: globalName })],
  ),
)
