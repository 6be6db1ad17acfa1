import http from 'node:http'
import https from 'node:https'
import type { Socket } from 'node:net'
import type { Duplex } from 'node:stream'
import tls, { type ConnectionOptions } from 'node:tls'
import { handshakeName } from './trust.js'
import { hostOf } from './choose-proxy.js'
import { openTunnel } from './tunnel.js'

const failure = (code: string): Error => Object.assign(new Error(code), { code })

/** An agent whose connections are tunnels. `timeoutMs` ends one that does not open, or that lies unused. */
export function proxyAgent(proxy: URL, server: URL, trust: ConnectionOptions, timeoutMs: number): http.Agent {
  const isSecure = server.protocol === 'https:'
  const agent = new (isSecure ? https : http).Agent({ timeout: timeoutMs })
  const opening = new Set<(cause: Error) => void>()

  async function connect(): Promise<Duplex> {
    let current: Socket | undefined
    const end = (cause: Error): void => void current?.destroy(cause)
    const timer = setTimeout(end, timeoutMs, failure('ETIMEDOUT'))
    opening.add(end)
    try {
      // Between the steps nothing else listens, and an error without a listener ends the process.
      const track = (socket: Socket): void => void (current = socket.on('error', () => undefined))
      const socket = await openTunnel({ proxy, server, trust, track })
      const host = hostOf(server)
      return isSecure ? tls.connect({ servername: handshakeName(host), ...trust, socket, host }) : socket
    } finally {
      clearTimeout(timer)
      opening.delete(end)
    }
  }

  const destroy = agent.destroy.bind(agent)
  return Object.assign(agent, {
    createConnection(_: unknown, done: (error: unknown, socket?: Duplex) => void): void {
      connect().then((socket) => done(null, socket), done)
    },
    destroy(): void {
      for (const end of opening) end(failure('ECANCELED'))
      destroy()
    },
  })
}
