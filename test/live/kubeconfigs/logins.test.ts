import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, test } from 'vitest'
import { issued } from '../../adapters/kubernetes/mock-proxy.js'
import { found, mockServer, scratchFolder, writeKubeconfig } from '../../adapters/kubernetes/mock-server.js'
import { sideBySide } from './side-by-side.js'

const names = 'IP:127.0.0.1'
const apiVersion = 'client.authentication.k8s.io/v1'
const exec = { apiVersion, command: './plugin', interactiveMode: 'Never' }
const GIVES_TOKEN = `echo '${JSON.stringify({ apiVersion, kind: 'ExecCredential', status: { token: 'plugin' } })}'`

/** A server, and a folder with a plugin, a token file, a client certificate and the server's authority. */
async function site(script = GIVES_TOKEN) {
  const [tls, { folder }] = [issued('server', { names }), issued('client', { names })]
  const server = await mockServer(found, { ...tls, requestCert: true, rejectUnauthorized: false })
  const info = join(folder, 'info')
  writeFileSync(join(folder, 'ca'), tls.cert)
  writeFileSync(join(folder, 'token'), 'file\n')
  writeFileSync(
    join(folder, 'plugin'),
    `#!/bin/sh\nprintf %s "$KUBERNETES_EXEC_INFO" > ${info}\n${script}\n`,
    { mode: 0o700 },
  )
  /** Who the server was told is asking, and what the plugin was told, if it ran. */
  function observe() {
    const told = existsSync(info) ? JSON.parse(readFileSync(info, 'utf8')) : undefined
    rmSync(info, { force: true })
    const headers = Object.entries(server.seen.pop()?.headersDistinct ?? {})
    return {
      told,
      ...Object.fromEntries(headers.filter(([name]) => /^(authorization|impersonate)/.test(name))),
    }
  }
  const file = (user, cluster = server.cluster) => writeKubeconfig(cluster, user, folder)
  return { ...server, folder, observe, file }
}

const jwt = (exp) =>
  ['{"alg":"none"}', JSON.stringify({ exp }), 'x']
    .map((part) => Buffer.from(part).toString('base64url'))
    .join('.')
const oidc = (token) => ({
  'auth-provider': {
    name: 'oidc',
    config: { 'id-token': token, 'client-id': 'c', 'idp-issuer-url': 'https://127.0.0.1:0' },
  },
})

test.each([
  ['a plugin', { exec }, 'Bearer plugin'],
  ['a token beside a plugin', { exec, token: 'fixed' }, 'Bearer fixed'],
  ['an empty token beside a plugin', { exec, token: '' }, 'Bearer plugin'],
  ['a token file beside a plugin', { exec, tokenFile: 'token' }, 'Bearer file'],
  ['a password beside a plugin', { exec, username: 'me', password: 'p' }, `Basic ${btoa('me:p')}`],
  ['a certificate beside a plugin', { exec, 'client-certificate': 'cert', 'client-key': 'key' }, undefined],
  ['a token file beside a token', { token: 'fixed', tokenFile: 'token' }, 'Bearer file'],
  ['a valid oidc token', oidc(jwt(4e9)), `Bearer ${jwt(4e9)}`],
  ['a token beside an expired oidc token', { ...oidc(jwt(1)), token: 'fixed' }, 'Bearer fixed'],
])('%s', async (_, user, authorization) => {
  const { file, observe } = await site()
  const { works, observed } = await sideBySide(file(user), observe)
  expect([works, observed.authorization?.[0], !!observed.told]).toEqual([
    true,
    authorization,
    authorization === 'Bearer plugin',
  ])
})

test('an expired oidc token is not sent, and the refusal names the way out', async () => {
  const { file, observe } = await site()
  const { works, ours } = await sideBySide(file(oidc(jwt(1e9))), observe)
  expect(works).toBe(false)
  expect(ours).toMatch(/id-token expired at 2001-09-09.*exec plugin/)
})

test.each([false, true])('impersonation is sent whole, in a write: %s', async (writes) => {
  const { file, observe } = await site()
  const user = {
    token: 't',
    as: 'zoë',
    'as-uid': '0123',
    'as-groups': ['a, b', 'system:masters', '開発'],
    'as-user-extra': { 'example.test/Team é%': ['one', 'two'], scopes: ['view'], none: [] },
  }
  const { works, observed } = await sideBySide(file(user), observe, { writes })
  expect([works, observed['impersonate-group'].length, observed['impersonate-uid']]).toEqual([
    true,
    3,
    ['0123'],
  ])
})

test.each([{ 'as-groups': ['a'] }, { 'as-uid': '1' }, { as: 'me', 'as-groups': 'a' }])(
  '%j is refused, and not sent with the rights of the user',
  async (user) => {
    const { file, observe } = await site()
    expect(await sideBySide(file({ token: 't', ...user }), observe)).toMatchObject({
      works: false,
      ours: expect.stringContaining('as-'),
    })
  },
)

test.each([
  [{}, null],
  [
    { 'disable-compression': true, 'tls-server-name': '127.0.0.1' },
    { audience: 'a', list: [1, true] },
  ],
])('provideClusterInfo gives the CA file, %j and the extension %j', async (rest, extension) => {
  const { file, observe, cluster } = await site()
  const extensions = [
    { name: 'other', extension: { no: 1 } },
    ...(extension ? [{ name: 'client.authentication.k8s.io/exec', extension }] : []),
  ]
  const entry = { server: `${cluster.server}/`, 'certificate-authority': 'ca', extensions, ...rest }
  const { works, observed } = await sideBySide(
    file({ exec: { ...exec, provideClusterInfo: true } }, entry),
    observe,
  )
  expect([works, observed.told.spec.cluster]).toMatchObject([
    true,
    { config: extension, 'certificate-authority-data': cluster['certificate-authority-data'] },
  ])
})

test.each([
  [exec, 'Your session has expired. Run "cloud login".'],
  [
    { ...exec, command: 'absent-plugin', installHint: 'Install it with "cloud add".' },
    'Install it with "cloud add".',
  ],
])("a plugin's own message is passed on (%#)", async (exec, message) => {
  const { file, observe } = await site(`echo '${message}' >&2; exit 1`)
  const says = expect.stringContaining(message)
  expect(await sideBySide(file({ exec }), observe)).toMatchObject({ works: false, theirs: says, ours: says })
})

test.each([
  ['the intermediate', 'middle', ['leaf'], true],
  ['the intermediate', 'middle', ['leaf', 'middle', 'root'], true],
  ['the root', 'root', ['leaf', 'middle'], true],
  ["the server's own certificate", 'leaf', ['leaf'], true],
  ['the root', 'root', ['leaf'], false],
  ['another intermediate', 'sibling', ['leaf', 'middle', 'root'], false],
])('with %s (%s) as the CA, a server that shows %j works: %s', async (_, authority, shown, works) => {
  const root = issued('root')
  const [middle, sibling] = [issued('middle', { by: root }), issued('sibling', { by: root })]
  const all = { root, middle, sibling, leaf: issued('leaf', { names, by: middle }) }
  const { cluster } = await mockServer(found, {
    key: all.leaf.key,
    cert: Buffer.concat(shown.map((name) => all[name].cert)),
  })
  const file = writeKubeconfig(
    { ...cluster, 'certificate-authority-data': all[authority].cert.toString('base64') },
    { token: 't' },
  )
  expect((await sideBySide(file)).works).toBe(works)
})

test.each([
  ['', 'Bearer t'],
  ['\n# nothing yet\n---\n', 'Bearer t'],
  ['apiVersion: v1\nkind: Config\nclusters: null\nusers: null\ncontexts: null\n', 'Bearer t'],
  ['clusters: [{ name: a, cluster: { server: "" } }, { name: b }, { cluster: {} }]', 'Bearer t'],
  ['contexts: [{ name: a, context: { user: u } }, { name: b }]', 'Bearer t'],
  [
    'users: [{ name: a, user: { tokenFile: absent, token-file: absent, as-uid: x } }, { user: {} }]',
    'Bearer t',
  ],
  ['users: [{ name: u, user: { token: first, token: last } }]', 'Bearer last'],
  [Buffer.from('\ufeffusers: [{ name: u, user: { token: wide } }]', 'utf16le'), 'Bearer wide'],
  ['users: [', undefined],
])('the first file of a list may hold %j', async (text, authorization) => {
  const { file, observe } = await site()
  const first = join(scratchFolder(), 'first')
  writeFileSync(first, text)
  const { works, observed } = await sideBySide(
    [first, '/dev/null', file({ token: 't' })].join(delimiter),
    observe,
  )
  expect([works, observed.authorization?.[0]]).toEqual([!!authorization, authorization])
})
