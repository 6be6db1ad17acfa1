import { writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test } from 'vitest'
import { accessFromFile } from '../../../../adapters/kubernetes/access/kubeconfig.js'
import { issued } from '../mock-proxy.js'
import { clientWith, connect, found, GET, messageOf, mockServer, scratchFolder } from '../mock-server.js'

function saved(text) {
  const file = join(scratchFolder(), 'kubeconfig')
  writeFileSync(file, text)
  return file
}

test('an incomplete entry matters only when it is used, and text stays as it was typed', async () => {
  const { cluster, seen } = await mockServer()
  const file = saved(`
clusters: [{ name: no, cluster: { server: "${cluster.server}" } }, { name: bare }]
users: [{ name: 1.10, user: { token: 0123, as: on, as-groups: [007, y], exec: { command: ./absent } } }, {}]
contexts:
  - { name: hub, context: { cluster: no, user: 1.10 } }
  - { name: serverless, context: { cluster: bare } }
  - { name: empty }
`)
  const files = [saved(''), file].join(delimiter)
  await clientWith(await accessFromFile(files, 'hub')).request(GET)
  expect(seen[0].headersDistinct).toMatchObject({
    authorization: ['Bearer 0123'],
    'impersonate-user': ['on'],
    'impersonate-group': ['007', 'y'],
  })
  await expect(accessFromFile(files, 'serverless')).rejects.toThrow(
    'lacks the server of context "serverless"',
  )
  await expect(accessFromFile(files, 'empty')).rejects.toThrow('lacks the cluster of context "empty"')
})

test('an intermediate may be the authority', async () => {
  const middle = issued('middle', { by: issued('root') })
  const { cluster } = await mockServer(found, issued('leaf', { names: 'IP:127.0.0.1', by: middle }))
  const client = await connect({ ...cluster, 'certificate-authority-data': middle.cert.toString('base64') })
  expect((await client.request(GET)).status).toBe(200)
})

test.each([
  [`a.${btoa('{"exp":1}')}.SECRET`, 'expired at 1970-01-01T00:00:01'],
  ['SECRET', 'is not a JWT'],
  [undefined, 'has no id-token'],
])('an oidc token that cannot be used is refused before anything is sent (%#)', async (token, cause) => {
  const { cluster, sockets } = await mockServer()
  const user = { 'auth-provider': { name: 'oidc', config: { 'id-token': token, 'refresh-token': 'SECRET' } } }
  const message = messageOf(await (await connect(cluster, { user })).request(GET))
  expect([message, sockets]).toEqual([expect.stringMatching(`${cause}.*exec plugin`), []])
  expect(message).not.toContain('SECRET')
})

test.each([
  [false, 'gzip'],
  [true, undefined],
])('with disable-compression: %s, a list asks for the encoding %s', async (disabled, encoding) => {
  const { cluster, seen } = await mockServer()
  await (await connect({ ...cluster, 'disable-compression': disabled })).request({ ...GET, verb: 'list' })
  expect(seen[0].headers['accept-encoding']).toBe(encoding)
})

test('a slip that cannot be seen is named', async () => {
  await expect(accessFromFile(saved('users:\n\t- name: SECRET\n'), 'hub')).rejects.toThrow(
    /: it is not valid YAML at line 2: indent with spaces, not tabs$/,
  )
})
