import type { IncomingMessage, ServerResponse } from 'node:http'
import type { ApiResponse } from '../../../core/programs/wire.js'
import type { ApiServer } from '../../../sim/apiserver/contract/api-server.js'
import type { Identity } from '../../../sim/apiserver/contract/identity.js'
import type { Gate } from '../../../sim/outside/program.js'
import type { RealTime } from './real-time.js'
import { stringifyJson } from '../../../core/objects/json/json-text.js'

/** One HTTP request to one cluster. */
export interface HttpCall {
  readonly request: IncomingMessage
  readonly response: ServerResponse
  /** Decoded, and without the cluster's prefix. */
  readonly segments: readonly string[]
  readonly query: URLSearchParams
  readonly cluster: string
  readonly server: ApiServer
  /** If the client is an operator, whose requests go through the faults. */
  readonly gate?: Partial<Gate>
  readonly identity: Identity
  readonly time: RealTime
  /** What all watches of this listener hold back for slow clients. */
  readonly heldBack: { bytes: number }
}

/** Clients refuse an answer whose headers are large. */
const MAX_WARNING_LENGTH = 256
const MAX_WARNINGS_LENGTH = 4096

function warningHeaders(warnings: readonly string[]): string[] {
  const isLong = warnings.join('').length > MAX_WARNINGS_LENGTH
  let room = 2 * MAX_WARNINGS_LENGTH
  return warnings
    .map((warning) => (isLong ? warning.slice(0, MAX_WARNING_LENGTH) : warning))
    .map((warning) => `299 - "${warning.replace(/\p{Cc}/gu, ' ').replace(/["\\]/g, '\\$&')}"`)
    .map((header) => Buffer.from(header).toString('latin1'))
    .filter((header) => (room -= header.length + 'Warning: \r\n'.length) >= 0)
}

export function send(
  response: ServerResponse,
  status: number,
  mediaType: string,
  body: string | Buffer,
): void {
  // Text goes out in one piece with the headers, and in their encoding. Only a warning's bytes would suffer.
  const sent = typeof body === 'string' && response.hasHeader('Warning') ? Buffer.from(body) : body
  response.writeHead(status, {
    'Content-Type': mediaType,
    'Content-Length': Buffer.byteLength(sent),
    'Cache-Control': 'no-cache, private',
    'X-Content-Type-Options': 'nosniff',
  })
  response.end(sent)
}

export const sendText = (response: ServerResponse, status: number, text: string): void =>
  send(response, status, 'text/plain; charset=utf-8', text)

export function setAdvice(response: ServerResponse, { warnings, retryAfterMs }: ApiResponse): void {
  if (warnings?.length) response.setHeader('Warning', warningHeaders(warnings))
  if (retryAfterMs !== undefined) response.setHeader('Retry-After', Math.ceil(retryAfterMs / 1000))
}

export function sendJson(response: ServerResponse, answer: ApiResponse, indent?: number): void {
  setAdvice(response, answer)
  send(response, answer.status, 'application/json', `${stringifyJson(answer.body, indent)}\n`)
}
