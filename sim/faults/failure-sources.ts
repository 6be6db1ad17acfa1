import { durationMs } from '../../core/objects/duration.js'
import { type ApiResponse, failureResponse, gatewayFailure } from '../../core/programs/wire.js'
import type { RequestFailure } from './fault.js'

const WEBHOOK_TIMEOUT = '10s'
const WRITE_VERBS = ['create', 'update', 'patch', 'delete']

const HANGING =
  'Internal error occurred: failed calling webhook "hanging.example.com": failed to call webhook: context deadline exceeded'

/** A webhook sees only writes. */
export const canHit = ({ from }: Partial<RequestFailure>, verb: string): boolean =>
  from !== 'webhook' || WRITE_VERBS.includes(verb)

/** The server's plain answer, as the failure's source and wait change it. */
export function asFromSource({ from, status, retryAfter }: RequestFailure, plain: ApiResponse): ApiResponse {
  if (from === 'gateway') return gatewayFailure(status)
  if (from === 'webhook') return failureResponse(status, 'InternalError', HANGING)
  return retryAfter === undefined ? plain : { ...plain, retryAfterMs: durationMs(retryAfter) }
}

/** How long the answer takes; undefined for no time. */
export const hangMs = ({
  from,
  after = from === 'webhook' ? WEBHOOK_TIMEOUT : undefined,
}: RequestFailure): number | undefined => (after === undefined ? undefined : durationMs(after))

/** What is wrong with a failure as it is written. */
export function objectionToSource({
  from,
  status,
  retryAfter,
  applied,
  after,
  verb,
}: RequestFailure): string | undefined {
  if (from === 'gateway' && ![502, 503, 504].includes(status)) return 'a gateway answers 502, 503 or 504'
  if (from === 'webhook' && (status !== 500 || !WRITE_VERBS.includes(verb ?? 'create') || applied))
    return 'a webhook that hangs fails a write with 500, and the write does not land'
  if (after !== undefined && (applied || verb === 'watch')) return 'after goes with neither applied nor watch'
  if (retryAfter !== undefined && (from !== undefined || (status !== 429 && status !== 503)))
    return "retryAfter goes with the server's own 429 or 503"
  return undefined
}
