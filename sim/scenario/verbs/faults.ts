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
import type { CallFault, Fault, Mutation, Repeats, RequestDelay, RequestFailure } from '../../faults/fault.js'
import { objectionToSource } from '../../faults/failure-sources.js'
import { byShape, duration } from '../format/values.js'
import { durationMs } from '../../../core/objects/duration.js'
import type { Verb } from './verb.js'

type Aimed = 'optional' | 'instance'
const FOR_ALL = ['optional'] as const
const FOR_ANY: readonly Aimed[] = ['optional', 'instance']

function faultVerb<A, O extends Aimed>(
  value: Codec<A>,
  options: readonly O[],
  summary: (value: A) => string,
  faultOf: (value: A, cluster: string) => Fault,
): Verb<A, O> {
  return {
    value,
    options,
    summary,
    admit(written, roster, cluster) {
      const fault = faultOf(written, cluster)
      return 'cluster' in fault ? roster.requireKnown(fault.cluster) : undefined
    },
    *play(written, { stage, cluster, instance, keepFuse }) {
      keepFuse?.(stage.inject({ ...faultOf(written, cluster), ...(instance !== undefined && { instance }) }))
      return undefined
    },
  }
}

const onCluster = <O extends Aimed>(
  type: 'partition' | 'heal' | 'expireWatches',
  options: readonly O[],
): Verb<string, O> => faultVerb(nonEmptyText, options, String, (cluster) => ({ type, cluster }))

const lasting = (type: 'lagWatch' | 'staleReads'): Verb<string, 'optional'> =>
  faultVerb(duration, FOR_ALL, String, (length, cluster) => ({
    type,
    cluster,
    durationMs: durationMs(length),
  }))

export const partition: Verb<string, Aimed | 'as' | 'leadsTo'> = {
  ...onCluster('partition', FOR_ANY),
  options: [...FOR_ANY, 'as', 'leadsTo'],
  *play(cluster, { stage, roster, keepFuse, as, leadsTo, instance }) {
    const objection =
      leadsTo === cluster ? 'must be another cluster' : leadsTo && roster.requireKnown(leadsTo)
    if (objection) return { message: `leadsTo: ${objection}` }
    keepFuse?.(stage.inject({ type: 'partition', cluster, as, leadsTo, instance }))
    return undefined
  },
}
export const heal: Verb<string, Aimed> = onCluster('heal', FOR_ANY)
export const expireWatches: Verb<string, 'optional' | 'cut'> = {
  ...onCluster('expireWatches', FOR_ALL),
  options: ['optional', 'cut'],
  *play(cluster, { stage, keepFuse, cut }) {
    keepFuse?.(stage.inject({ type: 'expireWatches', cluster, cut }))
    return undefined
  },
}
export const lagWatch: Verb<string, 'optional'> = lasting('lagWatch')
export const staleReads: Verb<string, 'optional'> = lasting('staleReads')

export const pause: Verb<string, Aimed> = faultVerb(duration, FOR_ANY, String, (length) => ({
  type: 'pause',
  durationMs: durationMs(length),
}))

const atOnce = oneOf('now')
const afterWrites = struct({ afterWrites: integer(0) }, {})
const afterCalls = struct({ afterCalls: integer(0) }, {})
export type Crash = Decoded<typeof atOnce> | Decoded<typeof afterWrites> | Decoded<typeof afterCalls>

const countdownOf = (when: Crash): { readonly after: number; readonly counts: 'writes' | 'calls' } =>
  when !== 'now' && 'afterCalls' in when
    ? { after: when.afterCalls, counts: 'calls' }
    : { after: when === 'now' ? 0 : when.afterWrites, counts: 'writes' }

export const crash: Verb<Crash, Aimed> = faultVerb(
  byShape<Crash>('now, or { afterWrites: N }', [atOnce, afterWrites, afterCalls], (x) =>
    isFields(x) ? ('afterCalls' in x ? afterCalls : afterWrites) : x === 'now' ? atOnce : undefined,
  ),
  FOR_ANY,
  (when) => {
    const { after, counts } = countdownOf(when)
    return when === 'now' ? when : `after ${after} ${after === 1 ? counts.slice(0, -1) : counts}`
  },
  (when) => ({ type: 'crash', ...countdownOf(when) }),
)

const httpFailure = integer(400, 599)
const failureStatus = satisfying<number>(
  'a status from 400 to 599, or 0 for no answer',
  { anyOf: [{ const: 0 }, httpFailure.jsonSchema] },
  (x) => x === 0 || httpFailure.is(x),
)

const filter = {
  verb: oneOf('get', 'list', 'watch', 'create', 'update', 'patch', 'delete', 'discover'),
  kind: nonEmptyText,
  skip: integer(0),
}

const repeated = ({ times, skip }: Repeats, ...words: (string | false | undefined)[]): string =>
  [`${times} x`, ...words].filter(Boolean).join(' ') + (skip ? `, once ${skip} passed` : '')

export const failRequests: Verb<RequestFailure, 'optional'> = faultVerb<RequestFailure, 'optional'>(
  refined(
    struct(
      { status: failureStatus, times: integer(1) },
      { ...filter, applied: flag, from: oneOf('gateway', 'webhook'), after: duration, retryAfter: duration },
    ),
    objectionToSource,
  ),
  FOR_ALL,
  (failure) =>
    repeated(
      failure,
      failure.verb,
      failure.kind,
      `with ${failure.status}`,
      failure.from && `from a ${failure.from}`,
      failure.applied && 'after landing',
    ),
  (failure, cluster) => ({ type: 'failRequests', cluster, ...failure }),
)

export const delayRequests: Verb<RequestDelay, 'optional'> = faultVerb<RequestDelay, 'optional'>(
  struct({ by: duration, times: integer(1) }, filter),
  FOR_ALL,
  (delay) => repeated(delay, delay.verb, delay.kind, `by ${delay.by}`),
  ({ by, ...delay }, cluster) => ({ type: 'delayRequests', cluster, durationMs: durationMs(by), ...delay }),
)

export const failCalls: Verb<CallFault, 'optional'> = faultVerb<CallFault, 'optional'>(
  struct({ service: nonEmptyText, times: integer(1) }, { skip: filter.skip, applied: flag }),
  FOR_ALL,
  (failure) => repeated(failure, failure.service, failure.applied && 'after running'),
  (failure) => ({ type: 'failCalls', ...failure }),
)

export const mutate: Verb<Mutation, 'optional'> = faultVerb<Mutation, 'optional'>(
  struct({ kind: nonEmptyText, patch: mapOf(anything) }, {}),
  FOR_ALL,
  ({ kind }) => kind,
  (mutation, cluster) => ({ type: 'mutate', cluster, ...mutation }),
)
