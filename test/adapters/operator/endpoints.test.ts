import net from 'node:net'
import { expect, onTestFinished, test, vi } from 'vitest'
import { serveEndpoints } from '../../../adapters/operator/endpoints.js'

/** Records where servers ask to listen, and lets them have loopback. IPv6 fails with the code, if any. */
function kernel(code) {
  const asked = []
  const { listen } = net.Server.prototype
  const spy = vi.spyOn(net.Server.prototype, 'listen').mockImplementation(function (port, host) {
    asked.push(host)
    if (!code || !net.isIPv6(host)) return listen.call(this, port, '127.0.0.1')
    process.nextTick(() => this.emit('error', Object.assign(new Error(code), { code })))
    return this
  })
  onTestFinished(() => spy.mockRestore())
  return asked
}

async function served(host) {
  const endpoints = await serveEndpoints({ host, port: 0 }, false, async () => ({ status: 200, text: 'ok' }))
  onTestFinished(() => endpoints.close())
  return (await fetch(`http://127.0.0.1:${new URL(endpoints.url).port}/healthz`)).text()
}

test('[::] answers over IPv4 too', async () => expect(await served('::')).toBe('ok'))

test.each([
  ['::', undefined, ['::']],
  ['::', 'EAFNOSUPPORT', ['::', '0.0.0.0']],
  ['0::0', 'EADDRNOTAVAIL', ['0::0', '0.0.0.0']],
  ['0.0.0.0', undefined, ['0.0.0.0']],
])('%s, where IPv6 fails with %s, listens on %j', async (host, code, expected) => {
  const asked = kernel(code)
  expect([await served(host), asked]).toEqual(['ok', expected])
})

test.each([
  ['::1', 'EAFNOSUPPORT'],
  ['::', 'EADDRINUSE'],
])('%s is not given up for IPv4 after %s', async (host, code) => {
  kernel(code)
  await expect(served(host)).rejects.toThrow(`cannot listen on [${host}]:0`)
})
