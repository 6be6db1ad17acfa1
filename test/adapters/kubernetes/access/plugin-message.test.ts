import { expect, test } from 'vitest'
import { pluginMessage } from '../../../../adapters/kubernetes/access/plugin-message.js'

const shown = (stderr, run = {}) =>
  pluginMessage({ args: [], env: {}, secrets: [], stdout: '', stderr, ...run })

test.each([
  'Error when retrieving token from sso: Token has expired and refresh failed',
  'error: get-token: authentication error: oidc discovery error: 404 Not Found',
  'failed to get token: expired, run "az login"',
  'could not refresh credentials: AADSTS70043: sign in again',
  'cannot read secret: permission denied',
  'open /home/Build7/.config/cloud/application_default_credentials.json: no such file',
  'arn:aws:iam::123456789012:role/cluster-admin-eu-west-1 may not be assumed',
  'Bearer token is missing',
])('%j is passed on', (message) => expect(shown(`${message}\n`)).toBe(message))

test.each([
  ['refused hunter2', { stdout: 'hunter2\n' }],
  ['refused hunter2', { stdout: '{"status":{"token":"hunter2"' }],
  ['refused hunter2', { secrets: ['hunter2'] }],
  ['refused hunter2', { env: { CLOUD_API_KEY: 'hunter2' } }],
  ['refused hunter2', { args: ['--client-secret', 'hunter2'] }],
  ['refused hunter2', { args: ['--password=hunter2'] }],
  ['refused https://me:hunter2@proxy.test/', {}],
  ['refused Authorization: Custom hunter2', {}],
  ['refused bearer hunter2', {}],
  ['refused token hunter2-4f9a', {}],
  ['refused {"refresh_token": "a hunter2"}', {}],
  ['refused {"token":"hunter2"}', {}],
  ['refused password: hunter2', {}],
  ['refused password: hunter', {}],
  ['refused ?client_secret=hunter2&a=b', {}],
  ['refused eyJhbGciOiJub25lIn0.hunter2.x', {}],
  ['refused ghp_hunter2aaaabbbbccccdddd', {}],
  ['refused -----BEGIN EC PRIVATE KEY-----\nhunter2\n-----END EC PRIVATE KEY-----', {}],
  [`-----BEGIN KEY-----\n${'a\n'.repeat(9000)}hunter2\n-----END KEY----- refused`, {}],
])('a credential is hidden (%#)', (stderr, run) => {
  expect(shown(stderr, run)).toContain('refused')
  expect(shown(stderr, run)).not.toContain('hunter')
})

test('a long message becomes one plain line with both of its ends', () => {
  const line = shown(`\x1b[31mfirst\x1b[0m \x08\n${'at some frame\n'.repeat(5000)}last`)
  expect(line).toMatch(/^first \\u0008 at [ -~]{500,620} last$/)
})
