import http, { type IncomingMessage } from 'node:http'
import https from 'node:https'
import { pipeline, type Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { valueAt } from '../../core/objects/json/fields.js'
import { parseJson } from '../../core/objects/json/json-text.js'
import { type ApiResponse, failureResponse, gatewayFailure, noAnswer } from '../../core/programs/wire.js'
import type { Credentials } from './access/credentials.js'

const MAX_ANSWER_BYTES = 400 * 2 ** 20
/** However steadily an answer trickles in, it gets no more than this many time-outs in all. */
const MAX_PATIENCES = 12
const GATEWAY_STATUSES = [502, 503, 504]

export interface HttpRequest {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
  /** With its query, already escaped. */
  readonly path: string
  readonly contentType?: string
  readonly body?: string
  /** The answer may be compressed. */
  readonly gzip?: boolean
  /** Replaces the time-out once the request has left. */
  readonly patienceMs?: number
  /** Asked just before each sending, since credentials may have been long in coming. */
  readonly stillWanted?: () => boolean
}

/** Ends a request that takes too long, or that nobody waits for any more. */
export class Deadline {
  expired = false
  private timer: NodeJS.Timeout | undefined
  private readonly controller = new AbortController()
  readonly signal: AbortSignal = this.controller.signal

  /** Replaces the time that was set before. */
  set(delayMs: number): this {
    clearTimeout(this.timer)
    this.timer = setTimeout(() => {
      this.expired = true
      this.abort(`no answer within ${delayMs / 1000} s`)
    }, delayMs)
    return this
  }

  /** Does nothing once the request is over. */
  extend(delayMs: number): void {
    if (this.timer) this.set(delayMs)
  }

  abort(reason: string): void {
    this.clear()
    this.controller.abort(reason)
  }

  clear(): void {
    clearTimeout(this.timer)
    this.timer = undefined
  }
}

function sendOnce(
  credentials: Credentials,
  request: HttpRequest,
  deadline: Deadline,
): Promise<IncomingMessage> {
  const { signal } = deadline
  const { method, path, contentType, body } = request
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', reject, { once: true })
    credentials
      .current()
      .then(({ server, options, compresses }) => {
        if (request.stillWanted?.() === false) deadline.abort('the request is no longer wanted')
        signal.throwIfAborted()
        const headers = {
          ...options.headers,
          accept: 'application/json',
          ...(request.gzip && compresses && { 'accept-encoding': 'gzip' }),
          'user-agent': 'fleetwright',
          ...(body !== undefined && {
            'content-type': contentType,
            'content-length': Buffer.byteLength(body),
          }),
        }
        const target = {
          ...options,
          method,
          headers,
          signal,
          path: server.pathname.replace(/\/$/, '') + path,
        }
        const outgoing = (server.protocol === 'https:' ? https : http).request(server, target, resolve)
        outgoing.on('error', (error) => reject(Object.assign(error, { reusedSocket: outgoing.reusedSocket })))
        const { patienceMs } = request
        if (patienceMs) outgoing.once('finish', () => deadline.extend(patienceMs))
        outgoing.setNoDelay(true)
        // With text, Node would encode the headers' bytes a second time.
        outgoing.end(body === undefined ? undefined : Buffer.from(body))
      })
      .catch(reject)
  })
}

/** Gives the answer once its headers have come. It tries again for credentials or a connection gone stale. */
export async function open(
  credentials: Credentials,
  request: HttpRequest,
  deadline: Deadline,
): Promise<IncomingMessage> {
  const sentMs = performance.now()
  try {
    const answer = await sendOnce(credentials, request, deadline)
    if (answer.statusCode !== 401 || !credentials.distrust(sentMs)) return answer
    answer.on('error', () => undefined).resume()
  } catch (thrown) {
    if (deadline.signal.aborted) throw thrown
    const wasIdle = valueAt(thrown, 'reusedSocket') === true
    if (wasIdle) credentials.dropIdleConnections()
    else credentials.distrust(sentMs, false)
    // A write may have landed, and sent again it would be answered as if it had not: with 409 or 404.
    if (!wasIdle || request.method !== 'GET') throw thrown
  }
  return sendOnce(credentials, request, deadline)
}

function retryAfterMs({ headers }: IncomingMessage): number | undefined {
  const value = headers['retry-after'] ?? ''
  const delayMs = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()
  return Number.isNaN(delayMs) ? undefined : Math.max(0, delayMs)
}

export function jsonOrNothing(text: string): unknown {
  try {
    return parseJson(text)
  } catch {
    return undefined
  }
}

const unpacked = (answer: IncomingMessage): Readable =>
  answer.headers['content-encoding'] === 'gzip' ? pipeline(answer, createGunzip(), () => undefined) : answer

/** Reads a whole answer. Each chunk earns the server another `patienceMs`. */
export async function readAnswer(
  answer: IncomingMessage,
  deadline: Deadline,
  patienceMs: number,
): Promise<ApiResponse> {
  const chunks: Buffer[] = []
  const lastMs = performance.now() + patienceMs * MAX_PATIENCES
  let bytes = 0
  for await (const chunk of unpacked(answer) as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > MAX_ANSWER_BYTES)
      return failureResponse(502, 'BadAnswer', 'the answer is too large')
    if (performance.now() > lastMs) return noAnswer('the answer came too slowly', 'timeout')
    chunks.push(chunk)
    deadline.set(patienceMs)
  }
  const status = answer.statusCode ?? 502
  const body = jsonOrNothing(Buffer.concat(chunks).toString('utf8'))
  // A gateway's own JSON has no kind, and may quote the request's headers.
  const kind = valueAt(body, 'kind')
  if (kind !== 'Status' && GATEWAY_STATUSES.includes(status)) return gatewayFailure(status)
  // Of a server's own answers, only its version has no kind.
  const isObject = typeof (kind ?? valueAt(body, 'gitVersion')) === 'string'
  const response = (status < 300 ? isObject : status >= 400 && kind === 'Status')
    ? { status, body }
    : failureResponse(status < 400 ? 502 : status, 'BadAnswer', `status ${status}, and no API object`)
  const warnings = answer.headersDistinct['warning']?.map((text) => text.replace(/^\d+ \S+ "(.*)"$/, '$1'))
  return { ...response, ...(warnings && { warnings }), retryAfterMs: retryAfterMs(answer) }
}
