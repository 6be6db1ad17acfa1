import * as E from 'fp-ts/lib/Either.js'
import { jsonEqual, valueAt } from '../../core/objects/json/fields.js'
import {
  type ApiRequest,
  type ApiResponse,
  failureResponse,
  isWrite,
  noAnswer,
  type ServedKind,
  VERSION_READ,
  type WatchEvent,
  type WatchRequest,
} from '../../core/programs/wire.js'
import type { Cancel } from '../../core/runtime/io/transport.js'
import { DEFAULT_REQUEST_CONCURRENCY, Throttle } from '../../core/runtime/requests/throttle.js'
import { DEFAULT_REQUEST_TIMEOUT_MS } from '../../core/runtime/requests/wiring.js'
import { Credentials } from './access/credentials.js'
import type { Access } from './access/kubeconfig.js'
import { Discovery } from './discovery.js'
import { Deadline, type HttpRequest, open, readAnswer } from './http.js'
import { lostAnswer } from './lost-answer.js'
import { httpRequestOf, httpWatchOf, objectionTo } from './paths.js'
import { realClock } from './real-clock.js'
import { readEvents } from './watch-stream.js'
import { EVERY_KIND } from '../../core/programs/controller.js'

export interface ClientLimits {
  /** How long a server may be silent during a request. */
  readonly requestTimeoutMs: number
  /** A server is asked to end each watch after this long, and one that does not is taken for dead. */
  readonly watchTimeoutMs: number
  /** Requests under way at once, apart from watches and Leases. */
  readonly concurrency: number
}

export const DEFAULT_LIMITS: ClientLimits = {
  requestTimeoutMs: DEFAULT_REQUEST_TIMEOUT_MS,
  watchTimeoutMs: 60_000,
  concurrency: DEFAULT_REQUEST_CONCURRENCY,
}

const PLUGIN_TIMEOUTS = 3
/** Nothing else would show a `discover` that its kind has gone. */
const DISCOVER_FRESH_MS = 1_000
/** Webhooks may keep a write waiting, and the server itself gives up on them after 34 s. */
const ADMISSION_MS = 36_000
const ANY_READ: ApiRequest = { verb: 'discover', apiVersion: '', kind: '' }
const CLOSED = 'the connection was closed'

/** A missing object is named in the answer. Any other 404 is about the path, and so about the kind. */
const isPathMissing = ({ status, body }: ApiResponse): boolean =>
  status === 404 && !valueAt(body, 'details', 'name')

/** Wire JSON to and from one API server. Its promises never reject: a failure is an answer. */
export class ClusterClient {
  readonly discovery: Discovery
  private readonly credentials: Credentials
  private readonly throttle: Throttle
  private readonly deadlines = new Set<Deadline>()
  private closed = false

  constructor(
    access: Access,
    private readonly limits: ClientLimits = DEFAULT_LIMITS,
  ) {
    this.credentials = new Credentials(access, limits.requestTimeoutMs * PLUGIN_TIMEOUTS)
    this.throttle = new Throttle(realClock, limits.concurrency)
    this.discovery = new Discovery(
      (path) => this.roundTrip({ method: 'GET', path }),
      (sendOnce) => this.throttled(ANY_READ, sendOnce),
    )
  }

  /** For callers outside a runtime, under the runtime's own rules for waiting and trying again. */
  request(request: ApiRequest): Promise<ApiResponse> {
    return this.throttled(request, () => this.sendOnce(request))
  }

  /** For a runtime, which throttles for itself. `stillWanted` is asked at the last moment. */
  sendOnce(request: ApiRequest, stillWanted?: () => boolean): Promise<ApiResponse> {
    if (request === VERSION_READ) return this.roundTrip({ method: 'GET', path: '/version', stillWanted })
    if (request.verb === 'discover' && request.kind === EVERY_KIND.kind) return this.discovery.survey()
    return this.byKind(request, (served) => {
      if (request.verb === 'discover') return Promise.resolve({ status: 200, body: served })
      const http = E.tryCatch(() => httpRequestOf(request, served), String)
      if (E.isLeft(http))
        return Promise.resolve(failureResponse(400, 'BadRequest', 'the body cannot be written as JSON'))
      // A renewal is of no use that late.
      const admitted = isWrite(request) && request.kind !== 'Lease'
      const patienceMs = admitted ? Math.max(ADMISSION_MS, this.limits.requestTimeoutMs) : undefined
      return this.roundTrip({ ...http.right, stillWanted, patienceMs })
    })
  }

  watch(request: WatchRequest, deliver: (event: WatchEvent) => void): Cancel {
    const { requestTimeoutMs } = this.limits
    const watchTimeoutMs = Math.min(this.limits.watchTimeoutMs, 1000 * (request.timeoutSeconds ?? Infinity))
    const deadline = new Deadline()
    let cancelled = false
    let accepted = false
    const stream = (served: ServedKind): Promise<ApiResponse> =>
      this.guarded(deadline, async () => {
        const answer = await open(
          this.credentials,
          httpWatchOf(request, served, Math.ceil(watchTimeoutMs / 1000)),
          deadline,
        )
        if (answer.statusCode !== 200) return readAnswer(answer, deadline, requestTimeoutMs)
        accepted = true
        deadline.set(watchTimeoutMs + requestTimeoutMs)
        // Outside this promise, so that a fault in the listener is not taken for a lost connection.
        return readEvents(answer, (event) => queueMicrotask(() => cancelled || deliver(event)))
      })
    void this.byKind(request, stream).then(
      (response) =>
        cancelled ||
        deliver({ type: 'END', response, ...(accepted && response.cause === 'connection' && { cut: true }) }),
    )
    return () => {
      cancelled = true
      deadline.abort(CLOSED)
    }
  }

  close(): void {
    this.closed = true
    this.throttle.close()
    for (const deadline of this.deadlines) deadline.abort(CLOSED)
    this.credentials.close()
  }

  private async byKind(
    request: ApiRequest | WatchRequest,
    send: (served: ServedKind) => Promise<ApiResponse>,
    mayRepeat = true,
  ): Promise<ApiResponse> {
    const discovers = 'verb' in request && request.verb === 'discover'
    const served = await (discovers && request.anyVersion
      ? this.discovery.findAnyVersion(request)
      : this.discovery.find(request, discovers ? DISCOVER_FRESH_MS : undefined))
    if (E.isLeft(served)) return served.left
    const objection = discovers ? undefined : objectionTo(request, served.right)
    if (objection) return failureResponse(400, 'BadRequest', objection)
    const response = await send(served.right)
    if (!isPathMissing(response)) return response
    this.discovery.forget(request.apiVersion)
    const again = await this.discovery.find(request)
    if (E.isLeft(again)) return again.left
    // A CRD was made anew, with another scope or plural.
    if (mayRepeat && !jsonEqual(again.right, served.right)) return this.byKind(request, send, false)
    return failureResponse(404, 'BadAnswer', 'the server does not serve the path of this request')
  }

  private throttled(request: ApiRequest, sendOnce: () => Promise<ApiResponse>): Promise<ApiResponse> {
    return new Promise((resolve) =>
      this.throttle.send(request, (answer) => void sendOnce().then(answer), resolve),
    )
  }

  private roundTrip(request: HttpRequest): Promise<ApiResponse> {
    const deadline = new Deadline()
    return this.guarded(deadline, async () =>
      readAnswer(await open(this.credentials, request, deadline), deadline, this.limits.requestTimeoutMs),
    )
  }

  private async guarded(deadline: Deadline, action: () => Promise<ApiResponse>): Promise<ApiResponse> {
    if (this.closed || deadline.signal.aborted) return noAnswer(CLOSED)
    this.deadlines.add(deadline.set(this.limits.requestTimeoutMs))
    try {
      return await action()
    } catch (thrown) {
      if (!deadline.expired) return lostAnswer(thrown, deadline)
      if (this.credentials.waitsForPlugin)
        return noAnswer('the credential plugin has not finished', 'credentials')
      this.credentials.dropIdleConnections()
      return lostAnswer(thrown, deadline, this.credentials.proxyAddress)
    } finally {
      deadline.clear()
      this.deadlines.delete(deadline)
    }
  }
}
