import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { runScenarioFileOnClusters } from 'fleetwright/node'
import { expect, onTestFinished, test } from 'vitest'
import { copier } from '../../../docs/examples/copier.js'
import { realAndServed } from '../clients/real-and-served.js'

const { real, clients, kubectls } = await realAndServed()

const RBAC = 'rbac.authorization.k8s.io'
const HOME = '/api/v1/namespaces/default'
const WHO = '/apis/authentication.k8s.io/v1/selfsubjectreviews'
const as = (user, more = {}) => ({ 'impersonate-user': user, ...more })

const comparable = (value) =>
  JSON.parse(
    JSON.stringify(value, (key, part) => (key === 'metadata' ? undefined : part))
      .replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, 'UID')
      .replace(/eyJ[-\w.]+/g, 'TOKEN'),
  )

/** Gives what the real server made of a story, if the simulator made the same of it. */
async function onBoth(story) {
  const [expected, actual] = (await Promise.all(clients.map(story))).map(comparable)
  expect(actual).toEqual(expected)
  return expected
}

const accountIn = (client, name) =>
  client.request('POST', `${HOME}/serviceaccounts`, { body: { metadata: { name } } })
const tokenOf = async (client, name, spec = {}) =>
  (await client.request('POST', `${HOME}/serviceaccounts/${name}/token`, { body: { spec } })).body.status
    .token

const rules = [
  { apiGroups: [''], resources: ['configmaps'], resourceNames: ['a'], verbs: ['get', 'list', 'watch'] },
  { apiGroups: [''], resources: ['users', 'groups'], resourceNames: ['ben', 'team'], verbs: ['impersonate'] },
  { apiGroups: ['authentication.k8s.io'], resources: ['userextras/scope'], verbs: ['impersonate'] },
  { nonResourceURLs: ['/nowhere/*'], verbs: ['get'] },
]
const subjects = [
  { kind: 'User', name: 'ann' },
  { kind: 'ServiceAccount', namespace: 'default', name: 'robot' },
]
for (const client of clients) {
  const metadata = { name: 'sample' }
  await accountIn(client, 'robot')
  await client.request('POST', `/apis/${RBAC}/v1/clusterroles`, { body: { metadata, rules } })
  const body = { metadata, roleRef: { kind: 'ClusterRole', name: 'sample' }, subjects }
  await client.request('POST', `/apis/${RBAC}/v1/clusterrolebindings`, { body })
  while ((await client.request('GET', `${HOME}/configmaps/a`, { headers: as('ann') })).status === 403);
}

test.each([
  ...[
    '/',
    '/metrics',
    '/nowhere',
    '/nowhere/a',
    '/a<b>',
    '/healthz',
    '/apis/nowhere.example/v1/things/a/b/c',
  ],
  ...[HOME, `${HOME}/status`, `${HOME}/pods/a/log`, `${HOME}/configmaps/a`, `${HOME}/configmaps/b`],
  ...[
    '/api/v1/watch/pods',
    '/api/v1/watch/namespaces/default/configmaps/b',
    '/api/v1/configmaps?watch=false',
  ],
  ...['', 'metadata.name=a', 'metadata.name!=a', 'metadata.name=a/b'].map(
    (x) => `${HOME}/configmaps?fieldSelector=${x}`,
  ),
  ...['a', 'b'].map(
    (name) =>
      `${HOME}/configmaps?watch=1&timeoutSeconds=1&resourceVersion=0&fieldSelector=metadata.name=${name}`,
  ),
])('GET %s as a user', (path) => onBoth((client) => client.request('GET', path, { headers: as('ann') })))

test.each([
  ['POST', '/api'],
  ['DELETE', `${HOME}/configmaps?fieldSelector=metadata.name=a`],
  ['OPTIONS', `${HOME}/pods`],
  ['POST', `${HOME}/pods/a/exec`],
  ['PUT', `${HOME}/configmaps/a`],
])('%s %s is refused before its body is read', async (method, path) => {
  const { status } = await onBoth((client) => client.request(method, path, { body: '{', headers: as('ann') }))
  expect(status).toBe(403)
})

test.each([
  as('ben'),
  as('zoë'.replace('ë', Buffer.from('ë').toString('latin1'))),
  as('ben', { 'impersonate-group': ['team', 'system:unauthenticated'] }),
  as('ben', { 'impersonate-group': 'team', 'impersonate-extra-scope': ['a', 'b'] }),
  as('ben', { 'impersonate-uid': '7' }),
  as('ben', { 'impersonate-extra-example.com%2fKey': 'a' }),
  as('system:anonymous'),
  as('system:serviceaccount:a:b'),
  as('system:serviceaccount:a:b', { 'impersonate-group': 'team' }),
])('impersonating %j, as the administrator and as an account', (headers) =>
  onBoth(async (client) => {
    const authorization = `Bearer ${await tokenOf(client, 'robot')}`
    const ask = (more) => client.request('POST', WHO, { body: {}, headers: { ...headers, ...more } })
    return [await ask({}), await ask({ authorization })]
  }),
)

test('a group without a user is refused', () =>
  onBoth(
    async (client) => (await client.request('GET', HOME, { headers: { 'impersonate-group': 'a' } })).status,
  ))

test('a token has the same claims and holder, for its own audiences only', () =>
  onBoth(async (client) => {
    const spec = { nodeName: 'absent', serviceAccountName: 'robot', containers: [{ name: 'a', image: 'a' }] }
    await client.request('POST', `${HOME}/pods`, { body: { metadata: { name: 'a' }, spec } })
    const token = await tokenOf(client, 'robot', {
      audiences: ['a', 'b'],
      boundObjectRef: { kind: 'Pod', name: 'a' },
    })
    const { iat, nbf, exp, ...claims } = JSON.parse(Buffer.from(token.split('.')[1], 'base64url').toString())
    const review = (audiences?) =>
      client.request('POST', '/apis/authentication.k8s.io/v1/tokenreviews', {
        body: { spec: { token, audiences } },
      })
    const used = await client.request('GET', '/api', { headers: { authorization: `Bearer ${token}` } })
    return [claims, nbf - iat, exp - iat, await review(['b', 'c']), await review(), used]
  }))

test('a token is refused once its account has gone', async () => {
  for (const client of clients) {
    await accountIn(client, 'brief')
    const headers = { authorization: `Bearer ${await tokenOf(client, 'brief')}` }
    await client.request('DELETE', `${HOME}/serviceaccounts/brief`)
    // The real server remembers a token that it has accepted for 10 s.
    await expect
      .poll(async () => (await client.request('GET', '/api', { headers })).status, { timeout: 60_000 })
      .toBe(401)
  }
})

test('a review names the binding that allows', async () => {
  const spec = {
    user: 'system:serviceaccount:default:robot',
    nonResourceAttributes: { verb: 'get', path: '/nowhere/a' },
  }
  const { body } = await onBoth((client) =>
    client.request('POST', '/apis/authorization.k8s.io/v1/subjectaccessreviews', { body: { spec } }),
  )
  expect(body.status.reason).toContain('"sample"')
})

test.each([
  'auth can-i get configmaps/a --as ann',
  'auth can-i delete configmaps/a --as ann',
  'auth can-i --list --as ann',
  'auth whoami',
  'auth whoami --as ann --as-group team --as-uid 7',
  'get secrets --as system:serviceaccount:default:robot',
  'create token robot --duration 20m --audience a',
])('kubectl %s', async (command) => {
  const linesOf = async ({ run }) => {
    const text = await run(command).catch(({ code, message }) => `${code} ${message}`)
    return comparable(text.split('\n').sort())
  }
  const [expected, actual] = await Promise.all(kubectls.map(linesOf))
  expect(actual).toEqual(expected)
})

test("on a real cluster, a scenario's controllers act as its serviceAccount", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const scenario = {
    version: 1,
    name: 'an account that may read only one ConfigMap',
    serviceAccount: 'default/robot',
    controllers: ['copier'],
    clusters: [{ name: 'hub' }],
    steps: [{ wait: '100ms' }],
  }
  const play = () => {
    writeFileSync(join(folder, 'a.json'), JSON.stringify(scenario))
    return runScenarioFileOnClusters(join(folder, 'a.json'), {
      kubeconfig: real.kubeconfig,
      controllers: [copier],
    })
  }
  expect((await play()).failure?.missingPermissions).toEqual([
    expect.stringMatching(/hub.*robot" cannot list/),
  ])
  const grant = (verbs) =>
    clients[0]!.request('PATCH', `/apis/${RBAC}/v1/clusterroles/sample`, {
      contentType: 'application/merge-patch+json',
      body: { rules: [{ apiGroups: [''], resources: ['configmaps'], verbs }] },
    })
  await grant(['list'])
  expect((await play()).failure?.missingPermissions).toEqual([expect.stringContaining('cannot watch')])
  await grant(['list', 'watch'])
  expect((await play()).failure).toBeUndefined()
})
