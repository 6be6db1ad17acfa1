import { expect, test } from 'vitest'
import { startServer } from '../server-under-test.js'

const account = { kind: 'ServiceAccount', name: 'robot' }
const MINUTE_MS = 60_000

function withAccount(options = {}) {
  const started = startServer(options)
  const { send } = started
  const make = (kind, name, rest = {}) => send('create', { kind, body: { metadata: { name }, ...rest } }).body
  const issue = (spec = {}) =>
    send('create', { ...account, subresource: 'token', body: { spec } }).body.status.token
  const review = (token, audiences?) =>
    send('create', {
      apiVersion: 'authentication.k8s.io/v1',
      kind: 'TokenReview',
      body: { spec: { token, audiences } },
    }).body.status
  return { ...started, make, issue, review, uid: make('ServiceAccount', 'robot').metadata.uid }
}

test('a token is a JWT with the claims that clients read', () => {
  const { issue, clock, uid } = withAccount({ access: { issuer: 'https://issuer.example' } })
  const claims = JSON.parse(
    Buffer.from(issue({ expirationSeconds: 600 }).split('.')[1], 'base64url').toString(),
  )
  expect(claims).toMatchObject({
    iss: 'https://issuer.example',
    aud: ['https://issuer.example'],
    sub: 'system:serviceaccount:default:robot',
    iat: clock.nowMs / 1000,
    exp: clock.nowMs / 1000 + 600,
    'kubernetes.io': { namespace: 'default', serviceaccount: { name: 'robot', uid } },
  })
})

test('a token ends a minute after its time', () => {
  const { issue, review, clock } = withAccount()
  const token = issue({ expirationSeconds: 600 })
  clock.nowMs += 11 * MINUTE_MS
  expect(review(token).authenticated).toBe(true)
  clock.nowMs += 1
  expect(review(token).error).toContain('has expired')
})

test('a token ends with its account, and does not pass to a namesake', () => {
  const { issue, review, send, make } = withAccount()
  const token = issue()
  send('delete', account)
  expect(review(token).error).toContain('"robot" not found')
  make('ServiceAccount', 'robot')
  expect(review(token).error).toContain('does not match claim')
})

test.each([
  ['Secret', {}],
  ['Node', {}],
  ['Pod', { spec: { serviceAccountName: 'robot', containers: [{ name: 'a', image: 'a' }] } }],
])('a token ends with the %s that it is bound to', (kind, content) => {
  const { issue, review, send, make } = withAccount()
  make(kind, 'a', content)
  const token = issue({ boundObjectRef: { kind, name: 'a' } })
  expect(review(token).authenticated).toBe(true)
  send('delete', { kind, name: 'a' })
  expect(review(token).error).toContain('has been invalidated')
  make(kind, 'a', content)
  expect(review(token).error).toContain('ref claim')
})

test('a token for others does not let its holder in', () => {
  const { issue, review, server } = withAccount()
  const token = issue({ audiences: ['vault', 'mesh'] })
  expect(review(token, ['vault', 'bank'])).toMatchObject({ authenticated: true, audiences: ['vault'] })
  expect(() => server.authenticate(token)).toThrow()
})

test('a changed token is refused, and so is that of another cluster', () => {
  const { issue, server } = withAccount({ clusterUid: 'one' })
  const [header, , signature] = issue().split('.')
  const otherClaims = issue().split('.')[1]
  expect(server.authenticate(issue())?.username).toBe('system:serviceaccount:default:robot')
  expect(() => server.authenticate([header, otherClaims, signature].join('.'))).toThrow()
  expect(() => server.authenticate(withAccount({ clusterUid: 'two' }).issue())).toThrow()
})

test('any other token counts as none, unless the server knows or refuses it', () => {
  const ann = { username: 'ann', groups: [] }
  const strict = startServer({ access: { refusesUnknownTokens: true, staticTokens: new Map([['a', ann]]) } })
  expect(startServer().server.authenticate('a.b.c')).toBeUndefined()
  expect(strict.server.authenticate('a')).toBe(ann)
  expect(() => strict.server.authenticate('b')).toThrow()
})
