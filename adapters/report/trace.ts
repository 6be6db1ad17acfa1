import { valueAt } from '../../core/objects/json/fields.js'
import { stringifyJson } from '../../core/objects/json/json-text.js'
import { isWrite, succeeded } from '../../core/programs/wire.js'
import type { AnsweredRequest } from '../../sim/scenario/results/journal.js'
import type { Moment } from '../../sim/scenario/player.js'
import { Scrubber } from '../../sim/scenario/results/secrets.js'
import { framesOf, withoutFolders } from '../../sim/scenario/results/stack.js'
import { escapeLine } from '../../core/objects/text/terminal.js'

function exchangeEntry({ request, response }: AnsweredRequest, scrubber: Scrubber): object {
  if (isWrite(request)) scrubber.learn(request)
  const { body, origin, sender, patienceMs, ...address } = {
    body: undefined,
    origin: undefined,
    patienceMs: undefined,
    sender: undefined,
    ...request,
  }
  const items = valueAt(response.body, 'items')
  const outcome = succeeded(response)
    ? {
        resourceVersion: valueAt(response.body, 'metadata', 'resourceVersion'),
        items: Array.isArray(items) ? items.length : undefined,
      }
    : {
        reason: valueAt(response.body, 'reason'),
        message: scrubber.scrub(String(valueAt(response.body, 'message') ?? '')),
      }
  return {
    request: { ...address, body: scrubber.scrubBody(request.kind, request.verb, body) },
    response: { status: response.status, ...outcome },
  }
}

function detailsOf(moment: Moment, scrubber: Scrubber): object {
  switch (moment.type) {
    case 'request':
      return { cluster: moment.cluster, ...exchangeEntry(moment, scrubber) }
    case 'call': {
      const { service, input, durationMs, failure } = moment
      return {
        service,
        input: scrubber.scrubValue(input),
        durationMs,
        failure: failure && scrubber.scrubValue(failure),
      }
    }
    case 'randomText':
      scrubber.remember(moment.text)
      return { length: moment.text.length }
    case 'step':
      return { ...moment, position: undefined, line: moment.position?.line }
    case 'log':
      return {
        level: moment.level,
        controller: moment.controller,
        message: scrubber.scrub(moment.message),
        fields: moment.fields && scrubber.scrubFields(moment.fields),
        stack: moment.stack && scrubber.scrub(withoutFolders(framesOf(moment.stack))),
      }
    default:
      return moment
  }
}

/** Turns one run into JSON lines. They hold no Secret value, and no path of this machine. */
export function traceRun(name: string, write: (line: string) => void): (moment: Moment) => void {
  const scrubber = new Scrubber()
  const emit = (entry: object): void => write(`${escapeLine(stringifyJson(entry))}\n`)
  emit({ atMs: 0, type: 'scenario', name })
  return (moment) => {
    const actor = 'actor' in moment ? moment.actor : undefined
    emit({ atMs: moment.atMs, type: moment.type, actor, ...detailsOf(moment, scrubber) })
  }
}
