import { once } from 'node:events'
import https from 'node:https'
import net from 'node:net'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { proxyAgent } from '../../../../adapters/kubernetes/access/proxy-agent.js'
import { HIDDEN_HOST, httpProxy, issued, socksProxy, useProxyVariables } from '../mock-proxy.js'
import { connect, found, GET, listening, messageOf, mockServer } from '../mock-server.js'

afterEach(() => vi.unstubAllEnvs())

async function hiddenServer(handle = found) {
  const tls = issued('server', { names: 'DNS:*.fleet.test' })
  const server = await mockServer(handle, tls)
  return { ...server, tls, cluster: { ...server.cluster, server: `https://${HIDDEN_HOST}:${server.port}` } }
}

test.each([
  ['http', httpProxy],
  ['socks5', socksProxy],
])('a proxy in HTTPS_PROXY (%s) resolves the name, and its tunnel is kept', async (scheme, proxyTo) => {
  const server = await hiddenServer()
  const { asked, address } = await proxyTo(server.port)
  useProxyVariables({ HTTPS_PROXY: `${scheme}://${address}` })
  const client = await connect(server.cluster)
  for (let i = 0; i < 3; i++) expect((await client.request(GET)).status).toBe(200)
  expect(asked.map(({ host }) => host)).toEqual([expect.stringContaining(HIDDEN_HOST)])
})

test("a proxy's failures are named without its password", async () => {
  const server = await hiddenServer()
  const guarded = await socksProxy(server.port, 'me:right')
  const rude = await listening(net.createServer((socket) => socket.resume().end()))
  for (const [address, cause] of [
    [`socks5://me:SECRET@${guarded.address}`, /the proxy refused the tunnel: .*Authentication failed/],
    [`http://me:SECRET@127.0.0.1:${rude.port}`, /the proxy 127.0.0.1:\d+ opened no tunnel: ECONNRESET/],
    [`https://me:SECRET@127.0.0.1:${rude.port}`, /the proxy 127.0.0.1:\d+ cannot be reached: ECONNRESET/],
    [`ftp://me:SECRET@${guarded.address}`, /HTTPS_PROXY is not an http, https or socks5 URL/],
    ['http://me:SECRET@', /HTTPS_PROXY is not/],
  ]) {
    useProxyVariables({ HTTPS_PROXY: address })
    const response = await (await connect(server.cluster)).request(GET)
    expect(messageOf(response)).toMatch(cause)
    expect(JSON.stringify(response)).not.toContain('SECRET')
  }
})

function getThrough(proxy, server, timeoutMs) {
  const url = new URL(server.cluster.server)
  const agent = proxyAgent(new URL(proxy), url, { ca: server.tls.cert }, timeoutMs)
  onTestFinished(() => agent.destroy())
  return { agent, answer: once(https.get(url, { agent }), 'response') }
}

test.each(['http', 'https', 'socks5'])(
  'a silent %s proxy is given up in time, and at a close',
  async (scheme) => {
    const server = await hiddenServer()
    const { port, sockets } = await listening(
      net.createServer((socket) => socket.on('error', () => {}).resume()),
    )
    const proxy = `${scheme}://127.0.0.1:${port}`
    const closed = getThrough(proxy, server, 600_000)
    await expect.poll(() => sockets).toHaveLength(1)
    closed.agent.destroy()
    await expect(closed.answer).rejects.toThrow('ECANCELED')
    await expect(getThrough(proxy, server, 50).answer).rejects.toThrow('ETIMEDOUT')
    await expect.poll(() => sockets.every(({ destroyed }) => destroyed)).toBe(true)
  },
)

test('a time-out names the proxy', async () => {
  const { port } = await listening(net.createServer((socket) => socket.on('error', () => {})))
  const cluster = { server: `https://${HIDDEN_HOST}`, 'proxy-url': `http://me:SECRET@127.0.0.1:${port}` }
  const response = await (await connect(cluster, { requestTimeoutMs: 100 })).request(GET)
  expect(messageOf(response)).toBe(`no answer within 0.1 s through the proxy 127.0.0.1:${port}`)
})
