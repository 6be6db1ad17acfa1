import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import http from 'node:http'
import https from 'node:https'
import type { AddressInfo } from 'node:net'

interface Upstream {
  readonly url: string
  readonly token?: string
  readonly caFile?: string
}

export interface Call {
  readonly method: string
  readonly url: string
  readonly headers: http.IncomingHttpHeaders
  readonly isWatch: boolean
  readonly response: http.ServerResponse
  /** The server's own answer, once it has come. */
  answer?: http.IncomingMessage
  /** Passes the request on. `relay` replaces passing the answer back. */
  forward(relay?: (answer: http.IncomingMessage) => void): void
}

export const passBack = (answer: http.IncomingMessage, response: http.ServerResponse) => {
  response.writeHead(answer.statusCode!, answer.headers).flushHeaders()
  answer.pipe(response)
}

export const answerAsServer = ({ response }: Call, code: number, reason: string, headers = {}) =>
  void response
    .writeHead(code, { 'content-type': 'application/json', ...headers })
    .end(
      JSON.stringify({ kind: 'Status', apiVersion: 'v1', status: 'Failure', code, reason, message: reason }),
    )

export const answerAsGateway = ({ response }: Call, code: number) =>
  void response.writeHead(code, { 'content-type': 'text/html' }).end('<html>no healthy upstream</html>')

/** A reverse proxy on loopback. A test may replace its `upstream` and its `handle` at any time. */
export async function startGateway(upstream: Upstream) {
  const agents = { http: new http.Agent({ keepAlive: true }), https: new https.Agent({ keepAlive: true }) }
  const server = http.createServer((request, response) => {
    const { method = '', url = '', headers } = request
    const call: Call = {
      ...{ method, url, headers, response, isWatch: url.includes('watch=true') },
      forward(relay = (answer) => passBack(answer, response)) {
        if (response.destroyed) return
        const { url: base, token, caFile } = gateway.upstream
        const { host: _, ...rest } = headers
        const [client, agent] = base.startsWith('https:') ? [https, agents.https] : [http, agents.http]
        const sent = { ...rest, ...(token && { authorization: `Bearer ${token}` }) }
        const options = { method, agent, headers: sent, ca: caFile && readFileSync(caFile) }
        const outgoing = client.request(base + url, options, (answer) => {
          call.answer = answer.on('error', () => response.destroy())
          relay(answer)
        })
        outgoing.on('error', () => response.destroy())
        response.on('close', () => call.isWatch && outgoing.destroy())
        request.pipe(outgoing)
      },
    }
    gateway.calls.push(call)
    gateway.handle(call)
  })
  server.keepAliveTimeout = 0
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const gateway = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    upstream,
    calls: [] as Call[],
    handle: (call: Call): unknown => call.forward(),
    writes: () => gateway.calls.filter(({ method }) => method !== 'GET'),
    cutConnections: () => server.closeAllConnections(),
    close() {
      server.close().closeAllConnections()
      for (const agent of Object.values(agents)) agent.destroy()
    },
  }
  return gateway
}

export type Gateway = Awaited<ReturnType<typeof startGateway>>

/** One context for each name, without credentials: a gateway adds them. */
export const kubeconfigThrough = (servers: Record<string, { readonly url: string }>) =>
  JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    clusters: Object.entries(servers).map(([name, { url }]) => ({ name, cluster: { server: url } })),
    users: [{ name: 'nobody', user: {} }],
    contexts: Object.keys(servers).map((name) => ({ name, context: { cluster: name, user: 'nobody' } })),
  })
