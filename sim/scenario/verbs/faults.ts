import {
  type Codec,
  type Decoded,
  flag,
  integer,
  mapOf,
  anything,
  nonEmptyText,
  oneOf,
  refined,
  satisfying,
  struct,
} from '../../../core/objects/codecs.js'
import { isFields } from '../../../core/objects/json/fields.js'
import type { Fault, Mutation, RequestFailure } from '../../faults/fault.js'
import { objectionToSource } from '../../faults/failure-sources.js'
import { byShape } from '../format/values.js'
import { duration, durationMs } from '../../../core/objects/duration.js'
import type { Verb } from './verb.js'

function faultVerb<A>(
  value: Codec<A>,
  summary: (value: A) => string,
  faultOf: (value: A, cluster: string) => Fault,
): Verb<A, 'optional'> {
  return {
    value,
    options: ['optional'],
    summary,
    admit(written, roster, cluster) {
      const fault = faultOf(written, cluster)
      return 'cluster' in fault ? roster.requireKnown(fault.cluster) : undefined
    },
    *play(written, { stage, cluster, keepFuse }) {
      keepFuse?.(stage.inject(faultOf(written, cluster)))
      return undefined
    },
  }
}

const onCluster = (type: 'partition' | 'heal' | 'expireWatches'): Verb<string, 'optional'> =>
  faultVerb(nonEmptyText, String, (cluster) => ({ type, cluster }))

const lasting = (type: 'lagWatch' | 'staleReads'): Verb<string, 'optional'> =>
  faultVerb(duration, String, (length, cluster) => ({ type, cluster, durationMs: durationMs(length) }))

export const partition: Verb<string, 'optional' | 'as' | 'leadsTo'> = {
  ...onCluster('partition'),
  options: ['optional', 'as', 'leadsTo'],
  *play(cluster, { stage, roster, keepFuse, as, leadsTo }) {
    const objection =
      leadsTo === cluster ? 'must be another cluster' : leadsTo && roster.requireKnown(leadsTo)
    if (objection) return { message: `leadsTo: ${objection}` }
    keepFuse?.(stage.inject({ type: 'partition', cluster, as, leadsTo }))
    return undefined
  },
}
export const heal: Verb<string, 'optional'> = onCluster('heal')
export const expireWatches: Verb<string, 'optional' | 'cut'> = {
  ...onCluster('expireWatches'),
  options: ['optional', 'cut'],
  *play(cluster, { stage, keepFuse, cut }) {
    keepFuse?.(stage.inject({ type: 'expireWatches', cluster, cut }))
    return undefined
  },
}
export const lagWatch: Verb<string, 'optional'> = lasting('lagWatch')
export const staleReads: Verb<string, 'optional'> = lasting('staleReads')

const atOnce = oneOf('now')
const later = struct({ afterWrites: integer(0) }, {})
export type Crash = Decoded<typeof atOnce> | Decoded<typeof later>

export const crash: Verb<Crash, 'optional'> = faultVerb(
  byShape<Crash>('now, or { afterWrites: N }', [atOnce, later], (x) =>
    isFields(x) ? later : x === 'now' ? atOnce : undefined,
  ),
  (when) => (when === 'now' ? when : `after ${when.afterWrites} write${when.afterWrites === 1 ? '' : 's'}`),
  (when) => ({ type: 'crash', afterWrites: when === 'now' ? 0 : when.afterWrites }),
)

const httpFailure = integer(400, 599)
const failureStatus = satisfying<number>(
  'a status from 400 to 599, or 0 for no answer',
  { anyOf: [{ const: 0 }, httpFailure.jsonSchema] },
  (x) => x === 0 || httpFailure.is(x),
)

export const failRequests: Verb<RequestFailure, 'optional'> = faultVerb<RequestFailure>(
  refined(
    struct(
      { status: failureStatus, times: integer(1) },
      {
        verb: oneOf('get', 'list', 'watch', 'create', 'update', 'patch', 'delete'),
        kind: nonEmptyText,
        applied: flag,
        from: oneOf('gateway', 'webhook'),
        after: duration,
        retryAfter: duration,
      },
    ),
    objectionToSource,
  ),
  ({ verb, kind, status, times, applied, from }) =>
    [`${times} x`, verb, kind, `with ${status}`, from && `from a ${from}`, applied && 'after landing']
      .filter(Boolean)
      .join(' '),
  (failure, cluster) => ({ type: 'failRequests', cluster, ...failure }),
)

export const mutate: Verb<Mutation, 'optional'> = faultVerb<Mutation>(
  struct({ kind: nonEmptyText, patch: mapOf(anything) }, {}),
  ({ kind }) => kind,
  (mutation, cluster) => ({ type: 'mutate', cluster, ...mutation }),
)
