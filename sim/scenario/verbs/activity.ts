import * as E from 'fp-ts/lib/Either.js'
import { renderError } from '../../../core/objects/errors/render.js'
import { type Decoded, integer, nonEmptyText, oneOf, struct, text } from '../../../core/objects/codecs.js'
import { valueAt } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { isCountedWrite } from '../../world/counted-writes.js'
import type { Play } from '../../world/stage.js'
import { mismatches } from '../results/match.js'
import type { RequestRecord } from '../results/result.js'
import { eventually, idleLimitOf, neverIdle } from './eventually.js'
import { durationMs } from '../../../core/objects/duration.js'
import { readCollection } from './reads.js'
import type { Setback, StepContext, Verb } from './verb.js'
import { duration } from '../format/values.js'

const SHOWN_ENTRIES = 8

const eventQuery = struct(
  { regarding: struct({ kind: nonEmptyText, name: nonEmptyText }, {}) },
  { type: oneOf('Normal', 'Warning'), reason: text, note: text, count: integer(0) },
)

const occurrences = (event: KubeObject): number =>
  Number(valueAt(event, 'series', 'count') || event.deprecatedCount || 1)

const describeEvent = (event: KubeObject): string =>
  `${occurrences(event)} x ${String(event.type)} ${String(event.reason)}: ${String(event.note ?? '')}`

function* judgeEvents(
  context: StepContext,
  { count, regarding, ...fields }: Decoded<typeof eventQuery>,
): Play<Setback | undefined> {
  const found = yield* readCollection(context, { apiVersion: 'events.k8s.io/v1', kind: 'Event' })
  if (E.isLeft(found)) return { message: renderError(found.left) }
  const about = found.right.filter((event) => mismatches(regarding, event.regarding).length === 0)
  const matching = about.filter((event) => mismatches(fields, { note: '', ...event }).length === 0)
  const total = matching.reduce((sum, event) => sum + occurrences(event), 0)
  if (count === undefined ? total > 0 : total === count) return undefined
  const object = `events about ${regarding.kind} ${regarding.name}`
  const seen = about
    .slice(-SHOWN_ENTRIES)
    .map((event) => context.journal.scrubber.scrub(describeEvent(event)))
  return {
    message: `${total} ${object} match in ${context.cluster}, not ${count ?? 'at least 1'}`,
    differences: [{ object, path: [], expected: { ...fields, count }, actual: seen }],
    subject: { cluster: context.cluster, ...regarding },
  }
}

export const expectEvents: Verb<Decoded<typeof eventQuery>, 'within' | 'optional'> = {
  value: eventQuery,
  options: ['within', 'optional'],
  summary: ({ regarding, type, reason, count }) =>
    [count, type, reason, 'about', regarding.kind, regarding.name].filter((x) => x !== undefined).join(' '),
  play: (query, context) => eventually(context, () => judgeEvents(context, query)),
}

export const expectQuiet: Verb<string, 'within' | 'optional'> = {
  value: duration,
  options: ['within', 'optional'],
  summary: (quiet) => quiet,
  *play(quiet, { stage, journal, within = idleLimitOf(stage) }) {
    if (!(yield* stage.settle(durationMs(within)))) return neverIdle(within)
    const requests: RequestRecord[] = []
    let writes = 0
    const stop = stage.observe((happening) => {
      if (happening.type !== 'request' || happening.actor !== 'controllers') return
      if (!isCountedWrite(happening.request)) return
      if (++writes <= SHOWN_ENTRIES) requests.push(journal.describe(happening))
    })
    try {
      yield* stage.wait(durationMs(quiet))
    } finally {
      stop()
    }
    if (writes === 0) return undefined
    return { message: `the controllers sent ${writes} write${writes > 1 ? 's' : ''} in ${quiet}`, requests }
  },
}

export const wait: Verb<string> = {
  value: duration,
  options: [],
  summary: (length) => length,
  *play(length, { stage }) {
    yield* stage.wait(durationMs(length))
    return undefined
  },
}
