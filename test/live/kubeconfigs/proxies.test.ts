import { expect, test } from 'vitest'
import { HIDDEN_HOST, httpProxy, issued, socksProxy } from '../../adapters/kubernetes/mock-proxy.js'
import {
  connect,
  found,
  mockServer,
  watched,
  writeKubeconfig,
} from '../../adapters/kubernetes/mock-server.js'
import { kubectl, MAPS_PATH, sideBySide } from './side-by-side.js'

// Go does not count 0.0.0.0 and :: as loopback, yet a connection to them stays on this machine.
const NAMES = 'DNS:*.fleet.test,DNS:localhost,IP:0.0.0.0,IP:::1,IP:127.0.0.1'

async function serverAt(host, { names = NAMES, handle = found } = {}) {
  const tls = issued('server', { names })
  const { cluster, port, seen } = await mockServer(handle, tls)
  return { tls, port, seen, cluster: { ...cluster, server: `https://${host}:${port}` } }
}
const through = (server, proxyUrl, rest = {}) =>
  writeKubeconfig({ ...server.cluster, 'proxy-url': proxyUrl, ...rest }, { token: 't' })
const hostNamed = (host) => host.replace('HOST', HIDDEN_HOST)

test.each([
  ['HOST', '', true],
  ['HOST', '*', false],
  ['HOST', 'HOST', false],
  ['HOST', '.HOST', true],
  ['HOST', 'other.test, FLEET.test ,', false],
  ['HOST', '.fleet.test', false],
  ['HOST', '*.fleet.test', false],
  ['HOST', 'leet.test,*fleet.test,fleet.test.,https://fleet.test,other.test fleet.test', true],
  ['HOST', 'fleet.test:PORT', false],
  ['HOST', 'fleet.test:1,:PORT,0.0.0.0/0', true],
  ['0.0.0.0', '0.0.0.0', false],
  ['0.0.0.0', '0.0.0.0:PORT', false],
  ['0.0.0.0', '0.1.2.3/8', false],
  ['0.0.0.0', '::ffff:0.0.0.0', false],
  ['0.0.0.0', '10.0.0.0/8,0.0.0.0:1,0.0.0.0/33,::/0,.0', true],
  ['[::]', '0.0.0.0/0,[::]:1,[::],fd00::/8', true],
  ['[::]', '0:0::0', false],
  ['[::]', '[::]:PORT', false],
  ['[::]', '::/64', false],
  ['127.0.0.1', '', false],
  ['localhost', '', false],
  ['[::1]', '', false],
])('%s with NO_PROXY=%j goes through HTTPS_PROXY: %s', async (host, exempt, isProxied) => {
  const server = await serverAt(hostNamed(host))
  const { asked, address } = await httpProxy(server.port)
  const env = { HTTPS_PROXY: `http://${address}`, NO_PROXY: hostNamed(exempt).replace('PORT', server.port) }
  const { works, observed } = await sideBySide(through(server), () => asked.splice(0), { env })
  expect(observed.map(({ target }) => target)).toEqual(isProxied ? [`${hostNamed(host)}:${server.port}`] : [])
  // The certificate lacks ::, which only Go would reach at an IPv4 listener.
  if (isProxied) expect(works).toBe(host !== '[::]')
})

test.each([
  [{ https_proxy: 'http://A' }, 'A'],
  [{ HTTPS_PROXY: 'A', https_proxy: 'B' }, 'A'],
  [{ HTTPS_PROXY: '', https_proxy: 'me:p%40ss%3A%C3%A9@B' }, 'B'],
  [{ HTTPS_PROXY: 'socks5://S' }, 'S'],
  [{ HTTPS_PROXY: 'socks5h://S' }, 'S'],
  [{ HTTP_PROXY: 'A', http_proxy: 'A', ALL_PROXY: 'A' }, ''],
  [{ HTTPS_PROXY: 'A', no_proxy: '*' }, ''],
  [{ HTTPS_PROXY: 'A', NO_PROXY: 'other.test', no_proxy: '*' }, 'A'],
  [{ HTTPS_PROXY: 'A', NO_PROXY: '*', 'proxy-url': 'http://B' }, 'B'],
])('%j chooses the proxy %j', async (written, chosen) => {
  const server = await serverAt(HIDDEN_HOST)
  const proxies = {
    A: await httpProxy(server.port),
    B: await httpProxy(server.port),
    S: await socksProxy(server.port),
  }
  const { 'proxy-url': proxyUrl, ...env } = Object.fromEntries(
    Object.entries(written).map(([key, value]) => [
      key,
      value.replace(/[ABS]$/, (name) => proxies[name].address),
    ]),
  )
  const observe = () =>
    Object.entries(proxies).flatMap(([name, { asked }]) => asked.splice(0).map((each) => [name, each]))
  const { works, observed } = await sideBySide(through(server, proxyUrl), observe, { env })
  expect([works, observed.map(([name]) => name).join()]).toEqual([chosen !== '', chosen])
})

const KINDS = ['http', 'https', 'socks5']

async function proxyOf(scheme, server, login = undefined) {
  const { asked, address } = await (scheme === 'socks5'
    ? socksProxy(server.port, login && decodeURIComponent(login))
    : httpProxy(server.port, scheme === 'https' ? server.tls : undefined))
  return { asked, url: `${scheme}://${login ? `${login}@` : ''}${address}` }
}

test.each(KINDS.flatMap((scheme) => ['HOST', '[::1]', '127.0.0.1'].map((host) => [scheme, host])))(
  'a %s proxy is asked for %s, with its password',
  async (scheme, host) => {
    const server = await serverAt(hostNamed(host))
    const { asked, url } = await proxyOf(scheme, server, 'me:p%40ss')
    const observe = () => {
      const { headers, socket } = server.seen.pop()
      return [asked.splice(0), headers.host, headers['proxy-authorization'], socket.servername]
    }
    const { works, observed } = await sideBySide(through(server, url), observe)
    expect([works, observed[0]]).toMatchObject([true, [{ login: 'me:p@ss' }]])
  },
)

test.each(
  ['http', 'socks5'].flatMap((scheme) => [
    [scheme, '0.0.0.0', 'IP:0.0.0.0', undefined, true],
    [scheme, '0.0.0.0', 'DNS:localhost', undefined, false],
    [scheme, '[::1]', 'DNS:localhost', undefined, false],
    [scheme, 'HOST', 'DNS:localhost', undefined, false],
    [scheme, 'HOST', 'DNS:api.test', 'api.test', true],
    [scheme, 'HOST', 'IP:127.0.0.9', '127.0.0.9', true],
    [scheme, 'HOST', 'DNS:*.fleet.test', '127.0.0.9', false],
  ]),
)(
  'behind %s, %s with a certificate for %s and tls-server-name %s works: %s',
  async (scheme, host, names, name, works) => {
    const server = await serverAt(hostNamed(host), { names })
    const file = through(server, (await proxyOf(scheme, server)).url, { 'tls-server-name': name })
    expect(await sideBySide(file, () => server.seen.splice(0).length)).toMatchObject({
      works,
      observed: Number(works),
    })
  },
)

test('watches behind socks5 outlast half a minute of silence', async () => {
  const event = JSON.stringify({ type: 'ADDED', object: { kind: 'ConfigMap', metadata: { name: 'late' } } })
  const handle = (_, response) => {
    response.writeHead(200).flushHeaders()
    setTimeout(() => response.end(`${event}\n`), 31_500)
  }
  const server = await serverAt(HIDDEN_HOST, { handle })
  const { url } = await proxyOf('socks5', server)
  const [theirs, ours] = await Promise.all([
    kubectl(through(server, url), ['get', '--raw', `${MAPS_PATH}?watch=true`]),
    connect({ ...server.cluster, 'proxy-url': url }).then(watched),
  ])
  expect(ours).toMatchObject([JSON.parse(theirs.said), { type: 'END', response: { status: 200 } }])
})
