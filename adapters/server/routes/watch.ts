import { NO_ANSWER, succeeded, type WatchEvent, type WatchRequest } from '../../../core/programs/wire.js'
import { type FieldError, forbidden, notSupported } from '../../../sim/apiserver/contract/field-error.js'
import { badRequest, checkOptions, Refusal } from '../../../sim/apiserver/contract/refusal.js'
import { breakOff, watchFor } from '../http/gate.js'
import type { HttpCall } from '../http/http-call.js'
import { negotiate } from '../http/negotiate.js'
import { flagOf, integerOf, listOptions } from '../http/parameters.js'
import type { Target } from '../../../sim/apiserver/discovery/paths.js'
import { type View, viewOf } from './views.js'
import { WatchStream } from './watch-stream.js'
import { stringifyJson } from '../../../core/objects/json/json-text.js'

const DEFAULT_TIMEOUT_SECONDS = 1800
const MAX_TIMER_MS = 2 ** 31 - 1
const GONE = 410

function checkWatchOptions(query: URLSearchParams): void {
  const field = 'resourceVersionMatch'
  const match = query.get(field)
  const errors: FieldError[] = []
  if (query.has('sendInitialEvents') && match !== 'NotOlderThan') {
    errors.push(forbidden(field, `sendInitialEvents requires setting ${field} to NotOlderThan`))
  }
  if (match && !query.has('sendInitialEvents')) {
    errors.push(forbidden(field, `${field} is forbidden for watch unless sendInitialEvents is provided`))
  }
  if (match && match !== 'NotOlderThan') errors.push(notSupported(field, match, ['NotOlderThan']))
  if (match && query.get('continue'))
    errors.push(forbidden(field, `${field} is forbidden when continue is provided`))
  checkOptions('ListOptions', errors)
}

function watchRequestOf({ query, server }: HttpCall, { served, namespace, name }: Target): WatchRequest {
  const { labelSelector, fieldSelector, resourceVersion } = listOptions(query)
  const byName = name && `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}`
  const request = {
    apiVersion: served.apiVersion,
    kind: served.kind,
    namespace,
    labelSelector,
    fieldSelector: [byName, fieldSelector].filter(Boolean).join(','),
    resourceVersion,
    allowWatchBookmarks: flagOf(query, 'allowWatchBookmarks'),
  }
  const wantsState = flagOf(query, 'sendInitialEvents')
  if (wantsState === undefined) return request
  const isExact = !!resourceVersion && resourceVersion !== '0'
  if (!wantsState) return isExact ? request : { ...request, resourceVersion: server.resourceVersion() }
  // The state must be no older than the version, which is what a list checks.
  const check =
    isExact && server.handle({ ...request, verb: 'list', resourceVersionMatch: 'NotOlderThan', limit: 1 })
  if (check && !succeeded(check)) throw new Refusal(check)
  return { ...request, resourceVersion: '0' }
}

function lineOf(event: WatchEvent, view: View): string {
  if (event.type !== 'END')
    return `${stringifyJson({ type: event.type, object: view(event.object, false) })}\n`
  return succeeded(event.response) ? '' : `${stringifyJson({ type: 'ERROR', object: event.response.body })}\n`
}

function* linesOf(events: WatchEvent[], view: View): Generator<string> {
  for (const event of events.splice(0)) yield lineOf(event, view)
}

/** Streams changes until the timeout, the end of the kind, or the client's going away. */
export async function serveWatch(call: HttpCall, target: Target): Promise<void> {
  const { request, response, query, time, heldBack } = call
  const format = negotiate(request.headers.accept, ['Table', 'PartialObjectMetadata'], ['json'])
  const view = await viewOf(call, target, format)
  checkWatchOptions(query)
  const timeoutSeconds = integerOf(query, 'timeoutSeconds') || DEFAULT_TIMEOUT_SECONDS
  if (request.socket.destroyed) return
  // Such a response would never learn that its client has gone.
  if (!response.socket) throw badRequest('a watch cannot be pipelined behind another request')
  const backlog: WatchEvent[] = []
  let deliver = (event: WatchEvent): void => void backlog.push(event)
  const cancel = time.run(() => {
    const watched = watchRequestOf(call, target)
    const marksBacklog = flagOf(query, 'sendInitialEvents') && watched.allowWatchBookmarks
    const marked = { ...watched, marksBacklog }
    return watchFor(call, marked, (event) => deliver(event))
  })
  const last = backlog.at(-1)
  // The real server tells of an expired version inside the stream, and of anything else before it.
  if (last?.type === 'END' && last.response.status !== GONE) throw new Refusal(last.response)
  const timeout = setTimeout(() => stream.end(), Math.min(Math.max(0, timeoutSeconds) * 1000, MAX_TIMER_MS))
  response.once('close', () => {
    clearTimeout(timeout)
    cancel()
  })
  const stream = new WatchStream(response, linesOf(backlog, view), heldBack)
  if (last?.type === 'END') stream.end()
  deliver = (event) => {
    if (event.type === 'END' && event.response.status === NO_ANSWER) return breakOff(response, event.response)
    stream.write(lineOf(event, view))
    if (event.type === 'END') stream.end()
  }
}
