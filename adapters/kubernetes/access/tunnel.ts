import { lookup } from 'node:dns/promises'
import { once } from 'node:events'
import http, { type IncomingMessage } from 'node:http'
import net, { type Socket } from 'node:net'
import { unescape } from 'node:querystring'
import tls, { type ConnectionOptions } from 'node:tls'
import { SocksClient } from 'socks'
import { valueAt } from '../../../core/objects/json/fields.js'
import { handshakeName } from './trust.js'
import { hostOf, portOf } from './choose-proxy.js'

const KEEP_ALIVE_MS = 15_000

/** Its message is safe to show: it quotes no password. */
export class ProxyError extends Error {}

/** One attempt to reach a server through a proxy. */
interface Tunnel {
  readonly proxy: URL
  readonly server: URL
  /** The cluster's own TLS settings. */
  readonly trust: ConnectionOptions
  /** Is given each socket as it is made, in order to end one that is slow or no longer wanted. */
  readonly track: (socket: Socket) => void
}

const codeOf = (thrown: unknown): string => String(valueAt(thrown, 'code') ?? 'unknown cause')

async function dial({ proxy, track }: Tunnel, trust?: ConnectionOptions): Promise<Socket> {
  const address = { host: hostOf(proxy), port: portOf(proxy) }
  const servername = trust?.servername || handshakeName(address.host)
  const socket = trust ? tls.connect({ ...trust, ...address, servername }) : net.connect(address)
  track(socket)
  await once(socket, trust ? 'secureConnect' : 'connect')
  return socket.setNoDelay(true).setKeepAlive(true, KEEP_ALIVE_MS)
}

/** kubectl checks an https proxy as it does the cluster. One that this machine trusts is accepted too. */
async function reachProxy(tunnel: Tunnel): Promise<Socket> {
  if (tunnel.proxy.protocol !== 'https:') return dial(tunnel)
  try {
    return await dial(tunnel, tunnel.trust)
  } catch (thrown) {
    if (!/CERT|SIGNATURE|ISSUER/.test(codeOf(thrown))) throw thrown
    return dial(tunnel, { rejectUnauthorized: true })
  }
}

async function askHttp(socket: Socket, { proxy, server }: Tunnel): Promise<void> {
  const target = `${server.hostname}:${portOf(server)}`
  const login = Buffer.from(`${unescape(proxy.username)}:${unescape(proxy.password)}`).toString('base64')
  const headers = {
    host: target,
    connection: 'keep-alive',
    ...((proxy.username || proxy.password) && { 'proxy-authorization': `Basic ${login}` }),
  }
  const request = http.request({ method: 'CONNECT', path: target, headers, createConnection: () => socket })
  const [{ statusCode }] = (await once(request.end(), 'connect')) as [IncomingMessage]
  if (statusCode !== 200) throw new ProxyError(`the proxy refused the tunnel with status ${statusCode}`)
}

async function askSocks(socket: Socket, { proxy, server }: Tunnel): Promise<void> {
  // Only plain SOCKS 4 cannot pass a name on.
  const host = proxy.protocol === 'socks4:' ? (await lookup(hostOf(server), 4)).address : hostOf(server)
  try {
    await SocksClient.createConnection({
      command: 'connect',
      existing_socket: socket,
      destination: { host, port: portOf(server) },
      proxy: {
        type: proxy.protocol.startsWith('socks4') ? 4 : 5,
        host: hostOf(proxy),
        port: portOf(proxy),
        userId: unescape(proxy.username),
        password: unescape(proxy.password),
      },
    })
  } catch (thrown) {
    // The library's messages are fixed texts, though its errors carry the password.
    throw new ProxyError(`the proxy refused the tunnel: ${(thrown as Error).message}`)
  }
}

/** Gives a socket whose other end is the server. */
export async function openTunnel(tunnel: Tunnel): Promise<Socket> {
  const { proxy } = tunnel
  let socket: Socket | undefined
  try {
    socket = await reachProxy(tunnel)
    await (proxy.protocol.startsWith('socks') ? askSocks : askHttp)(socket, tunnel)
    return socket
  } catch (thrown) {
    socket?.destroy()
    if (thrown instanceof ProxyError) throw thrown
    const failure = socket ? 'opened no tunnel' : 'cannot be reached'
    throw new ProxyError(`the proxy ${proxy.host} ${failure}: ${codeOf(thrown)}`)
  }
}
