import type { RequestError } from '../objects/errors/request.js'
import { valueAt } from '../objects/json/fields.js'
import { type ApiRequest, type ApiResponse, NO_ANSWER } from './wire.js'

function tagOf(status: number, reason: string): RequestError['_tag'] {
  if (status === NO_ANSWER) return 'Unreachable'
  // A 404 without the server's reason came from something on the way, and proves no absence.
  if (status === 404) return reason === 'UnknownKind' || reason === 'NotFound' ? reason : 'ServerError'
  if (status === 409) return 'Conflict'
  return status >= 500 || status === 408 || status === 429 ? 'ServerError' : 'Refused'
}

export function describeRequest(request: ApiRequest): string {
  if (request.verb === 'discover') return `discover ${request.kind}`
  const verb = request.patchType === 'apply' ? 'apply' : request.verb
  const path = [request.namespace, request.name, request.subresource].filter(Boolean).join('/')
  return `${verb} ${request.kind} ${path}`.trimEnd()
}

export function requestError(
  cluster: string,
  request: ApiRequest,
  { status, body, retryAfterMs }: ApiResponse,
): RequestError {
  const textAt = (key: string): string | undefined => {
    const value = valueAt(body, key)
    return typeof value === 'string' ? value : undefined
  }
  const reason = textAt('reason') ?? ''
  const message = textAt('message') ?? `status ${status}`
  const error = {
    _tag: tagOf(status, reason),
    cluster,
    request: describeRequest(request),
    status,
    reason,
    message,
  }
  return 'patienceMs' in request ? { ...error, retryAfterMs } : error
}
