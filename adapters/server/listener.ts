import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import { NO_ANSWER } from '../../core/programs/wire.js'
import type { Timers } from '../../core/runtime/io/timers.js'
import type { ApiServer } from '../../sim/apiserver/contract/api-server.js'
import { badRequest, Refusal, refusal } from '../../sim/apiserver/contract/refusal.js'
import { causeOf } from '../files/file-error.js'
import { type HttpCall, sendJson } from './http/http-call.js'
import { checkCaller } from './guard.js'
import { identityOf } from './http/identity.js'
import { breakOff } from './http/gate.js'
import { RealTime } from './http/real-time.js'
import { listenOn } from './listen-on.js'
import { route } from './routes/routes.js'
import { callWebhooksOf } from './webhooks/webhook-calls.js'
import type { Secure } from './secure.js'

const ADDRESS = '127.0.0.1'
const CLUSTER_PREFIX = 'clusters'
const MAX_CONNECTIONS = 4096
/** Above the 90 s for which Go's client keeps an idle connection, so that it never writes to a closing one. */
const KEEP_ALIVE_MS = 120_000
const MAX_HEADER_BYTES = 2 ** 20

export interface ListenOptions {
  readonly port: number
  readonly secure?: Secure
  /** What drives the clock, if it is to go on after the listener. Webhooks are then the caller's to call too. */
  readonly time?: RealTime
  /** Asked at each request. */
  gate?(): HttpCall['gate']
}

interface Listener {
  readonly url: string
  urlOf(cluster: string): string
  cutConnections(): void
  close(): Promise<void>
}

type Shared = Pick<HttpCall, 'time' | 'heldBack'>
type Servers = ReadonlyMap<string, ApiServer>

function splitTarget(target: string): Pick<HttpCall, 'segments' | 'query'> {
  const mark = target.indexOf('?')
  const path = mark < 0 ? target : target.slice(0, mark)
  if (!path.startsWith('/')) throw badRequest('the request target must be a path: this server is no proxy')
  try {
    const segments = path.split('/').filter(Boolean)
    const query = new URLSearchParams(mark < 0 ? undefined : target.slice(mark))
    return { segments: path.includes('%') ? segments.map(decodeURIComponent) : segments, query }
  } catch {
    throw badRequest('the path has a malformed percent escape')
  }
}

function exchangeOf(
  servers: Servers,
  { time, heldBack }: Shared,
  gate: HttpCall['gate'],
  request: IncomingMessage,
  response: ServerResponse,
): HttpCall {
  checkCaller(request)
  const { segments, query } = splitTarget(request.url ?? '')
  const isPrefixed = segments[0] === CLUSTER_PREFIX
  const cluster = (isPrefixed ? segments[1] : servers.keys().next().value) ?? ''
  const server = servers.get(cluster)
  if (!server) {
    const names = [...servers.keys()].join(', ')
    throw refusal(404, 'NotFound', `there is no cluster ${JSON.stringify(segments[1] ?? '')}, only ${names}`)
  }
  const call = {
    time,
    heldBack,
    gate,
    request,
    response,
    cluster,
    server,
    query,
    segments: segments.slice(isPrefixed ? 2 : 0),
  }
  return Object.assign(call, { identity: identityOf(call) })
}

async function serverFor(secure: Secure | undefined): Promise<Server> {
  const limits = { keepAliveTimeout: KEEP_ALIVE_MS, maxHeaderSize: MAX_HEADER_BYTES }
  if (!secure) return createServer(limits)
  const https = await import('node:https')
  const { cert, key, ca } = secure
  try {
    // A client may come without a certificate, and one that does not hold is refused by a Status.
    return https.createServer({ ...limits, cert, key, ca, requestCert: !!ca, rejectUnauthorized: false })
  } catch (cause) {
    throw new Error(`cannot use the serving certificate and key: ${causeOf(cause)}`, { cause })
  }
}

/** Serves clusters on loopback, the first also at the root, and drives their clock from the real one. */
export async function listen(
  servers: Servers,
  clock: Timers,
  { port, secure, time, gate }: ListenOptions,
  report: (thrown: unknown) => void,
): Promise<Listener> {
  const shared = { time: time ?? new RealTime(clock, report), heldBack: { bytes: 0 } }
  const ownTime = time ? undefined : shared.time
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      await route(exchangeOf(servers, shared, gate?.(), request, response))
    } catch (thrown) {
      if (!(thrown instanceof Refusal)) report(thrown)
      const failure =
        thrown instanceof Refusal
          ? thrown
          : refusal(500, 'InternalError', `the simulator failed: ${causeOf(thrown)}`)
      if (failure.response.status === NO_ANSWER) breakOff(response, failure.response)
      else if (response.headersSent) response.destroy()
      else sendJson(response, failure.response)
    }
  }
  let server: Server
  let url: string
  try {
    server = await serverFor(secure)
    server.maxConnections = MAX_CONNECTIONS
    server.on(
      'request',
      (request, response) => void answer(request, response).catch(() => response.destroy()),
    )
    url = `${secure ? 'https' : 'http'}://${await listenOn(server, secure?.address ?? ADDRESS, port)}`
  } catch (thrown) {
    ownTime?.stop()
    throw thrown
  }
  server.on('error', report)
  const stopCalling = ownTime && callWebhooksOf(servers.values(), shared.time, report)
  const close = (): Promise<void> =>
    new Promise((resolve) => {
      ownTime?.stop()
      stopCalling?.()
      server.close(() => resolve()).closeAllConnections()
    })
  const urlOf = (cluster: string): string => `${url}/${CLUSTER_PREFIX}/${encodeURIComponent(cluster)}`
  return { url, urlOf, cutConnections: () => server.closeAllConnections(), close }
}
