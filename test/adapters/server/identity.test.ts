import { serve } from 'fleetwright/node'
import { afterAll, expect, test, vi } from 'vitest'
import { rawClient } from '../../live/servers/http-client.js'

const fleet = await serve()
const client = rawClient(fleet)
afterAll(() => (client.close(), fleet.close()))

const PATIENCE = { timeout: 30_000 }
const HOME = '/api/v1/namespaces/default'
const RBAC = '/apis/rbac.authorization.k8s.io/v1'
const post = async (path, body, headers?) => (await client.request('POST', path, { body, headers })).body
const whoIs = (headers) => post('/apis/authentication.k8s.io/v1/selfsubjectreviews', {}, headers)
const bearing = (token) => ({ authorization: `Bearer ${token}` })
const statusAs = async (user, path) =>
  (await client.request('GET', path, { headers: { 'impersonate-user': user } })).status

test.each([
  {},
  bearing('anything'),
  bearing('eyJhbGciOiJSUzI1NiJ9.e30.c2ln'),
  { authorization: 'Basic YTpi' },
])('a request with the headers %j is an administrator', async (headers) =>
  expect((await whoIs(headers)).status.userInfo.groups).toContain('system:masters'),
)

test('a token stands for its account until that is gone, and never for the administrator', async () => {
  await post(`${HOME}/serviceaccounts`, { metadata: { name: 'brief' } })
  const headers = bearing((await post(`${HOME}/serviceaccounts/brief/token`, {})).status.token)
  expect((await client.request('GET', `${HOME}/secrets`, { headers })).status).toBe(403)
  await client.request('DELETE', `${HOME}/serviceaccounts/brief`)
  expect(await whoIs(headers)).toMatchObject({ code: 401, reason: 'Unauthorized' })
})

test('a token Secret is filled once its account exists', async () => {
  const annotations = { 'kubernetes.io/service-account.name': 'lasting' }
  await post(`${HOME}/secrets`, {
    metadata: { name: 'a', annotations },
    type: 'kubernetes.io/service-account-token',
  })
  await post(`${HOME}/serviceaccounts`, { metadata: { name: 'lasting' } })
  const token = await vi.waitUntil(
    async () => (await client.request('GET', `${HOME}/secrets/a`)).body.data?.token,
    PATIENCE,
  )
  expect((await whoIs(bearing(atob(token)))).status.userInfo.username).toBe(
    'system:serviceaccount:default:lasting',
  )
})

test('admin gathers the rules of view through edit, and loses them with their role', async () => {
  const labels = { 'rbac.authorization.k8s.io/aggregate-to-view': 'true' }
  const rules = [{ apiGroups: [''], resources: ['podtemplates'], verbs: ['list'] }]
  await post(`${RBAC}/namespaces/default/rolebindings`, {
    metadata: { name: 'ann' },
    roleRef: { kind: 'ClusterRole', name: 'admin' },
    subjects: [{ kind: 'User', name: 'ann' }],
  })
  const expectSoon = (plural, status) =>
    expect.poll(() => statusAs('ann', `${HOME}/${plural}`), PATIENCE).toBe(status)
  expect(await statusAs('ann', `${HOME}/pods`)).toBe(200)
  await expectSoon('podtemplates', 403)
  await post(`${RBAC}/clusterroles`, { metadata: { name: 'templates', labels }, rules })
  await expectSoon('podtemplates', 200)
  await client.request('DELETE', `${RBAC}/clusterroles/templates`)
  await expectSoon('podtemplates', 403)
})

test('a role that gathers nothing loses the rules that it was sent with', async () => {
  const aggregationRule = { clusterRoleSelectors: [{ matchLabels: { nothing: 'here' } }] }
  const rules = [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }]
  await post(`${RBAC}/clusterroles`, { metadata: { name: 'empty' }, aggregationRule, rules })
  const stored = async () => (await client.request('GET', `${RBAC}/clusterroles/empty`)).body.rules
  await expect.poll(stored, PATIENCE).toBeNull()
})
