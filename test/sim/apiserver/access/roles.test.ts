import { expect, test } from 'vitest'
import { startServer } from '../server-under-test.js'

const RBAC = 'rbac.authorization.k8s.io'
const ann = { username: 'ann', groups: ['system:authenticated'] }
const roles = { apiVersion: `${RBAC}/v1`, kind: 'Role', namespace: 'default' }
const configMaps = { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default' }

function granting(rules) {
  const { server, send } = startServer()
  const metadata = { name: 'ann' }
  const binding = {
    metadata,
    roleRef: { kind: 'Role', name: 'ann' },
    subjects: [{ kind: 'User', name: 'ann' }],
  }
  send('create', { ...roles, body: { metadata, rules } })
  send('create', { ...roles, kind: 'RoleBinding', body: binding })
  return server
}

test('only a server that asks for the default roles has any', () => {
  const rolesOf = (options) =>
    startServer(options)
      .server.objects()
      .filter(({ apiVersion }) => apiVersion.startsWith(RBAC))
  expect(rolesOf({})).toEqual([])
  expect(rolesOf({ access: { defaultRoles: true } }).map(({ metadata }) => metadata.name)).toEqual(
    expect.arrayContaining(['cluster-admin', 'view', 'extension-apiserver-authentication-reader']),
  )
})

test('a watch takes its own verb, and a rule with names takes a selector for one', () => {
  const server = granting([
    { apiGroups: [''], resources: ['configmaps'], resourceNames: ['a'], verbs: ['watch'] },
  ])
  const endOf = (fieldSelector?) => {
    let status
    server.watch({ ...configMaps, fieldSelector }, (event) => (status = event.response?.status), ann)()
    return status
  }
  expect([endOf('metadata.name=a'), endOf('metadata.name=b'), endOf()]).toEqual([undefined, 403, 403])
  expect(server.handle({ ...configMaps, verb: 'list', fieldSelector: 'metadata.name=a' }, ann).status).toBe(
    403,
  )
})

test('AlwaysAllow lets anyone do anything, and grant it', () => {
  const { server } = startServer({ access: { alwaysAllow: true } })
  const body = { metadata: { name: 'a' }, rules: [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }] }
  expect(server.handle({ ...roles, verb: 'create', body }, ann).status).toBe(201)
})

test('a role of a billion permissions is refused without counting them', () => {
  const server = granting([{ apiGroups: [RBAC], resources: ['roles'], verbs: ['create'] }])
  const many = Array.from({ length: 1000 }, (_, index) => `n${index}`)
  const body = { metadata: { name: 'a' }, rules: [{ apiGroups: many, resources: many, verbs: many }] }
  expect(server.handle({ ...roles, verb: 'create', body }, ann).body.message).toContain('checks at most')
})
