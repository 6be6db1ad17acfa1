import * as E from 'fp-ts/lib/Either.js'
import { Condition, setWholeCondition } from '../../conditions/condition.js'
import type { ConditionEventOptions, TransitionEvent } from '../../conditions/events.js'
import { conditionsOf, transitionEvents } from '../../conditions/transitions.js'
import { requireObject, requireShape } from '../../objects/arguments.js'
import { decode, listOf } from '../../objects/codecs.js'
import { orThrow } from '../../objects/errors/or-throw.js'
import { extended, isFields, jsonEqual } from '../../objects/json/fields.js'
import { asWireJson, detached, wireCopy } from '../../objects/json/wire-value.js'
import { identityOf, kindKey, type KubeObject } from '../../objects/object.js'
import type { Whole } from '../../objects/typed/bodies.js'
import type { Typed } from '../../objects/typed/typed-kind.js'
import { get, update } from '../client.js'
import { attempt, fail, fleet, log, memory, now, type Program, recordEvent, routing } from '../program.js'
import { Recent } from '../recent.js'
import { requireOwner } from '../routed/holder.js'
import { openErrand } from '../routed/read-everywhere.js'

type StatusOf<T> = 'status' extends keyof T ? NonNullable<T['status']> : Record<never, never>

/** Only what a typed kind's status has can be reported: a server would drop the rest. */
type IfInStatus<T, Key, Untyped, Field = Untyped> = KubeObject extends T
  ? Untyped
  : Key extends keyof StatusOf<T>
    ? Field
    : never

/** What is left out stays as it is. */
export interface StatusReport<T = KubeObject> {
  /** By default `observedGeneration` is the object's generation, `reason` the type, and `message` empty. */
  readonly conditions?: IfInStatus<T, 'conditions', readonly Omit<Condition, 'lastTransitionTime'>[]>
  readonly phase?: IfInStatus<T, 'phase', string, string & StatusOf<T>['phase' & keyof StatusOf<T>]>
  /** Other fields of the status. Each is replaced whole, and `undefined` or `null` removes it. */
  readonly fields?: KubeObject extends T
    ? Readonly<Record<string, unknown>>
    : { readonly [K in keyof StatusOf<T>]?: Whole<StatusOf<T>[K]> | null | undefined }
}

export interface ReportOptions extends ConditionEventOptions {
  /** By default the routed cluster that holds the object; the hub if its kind is not in the routing table. */
  readonly cluster?: string
  /** Types of condition whose changes record no event. */
  readonly silent?: readonly string[]
}

interface StatusWrite {
  readonly cluster: string
  /** Neither the caller nor the routing table chose the cluster. */
  readonly isHubByDefault: boolean
  readonly before: KubeObject
  readonly sent: KubeObject
  readonly options: ReportOptions
}

/** Writes over one version of an object, so that at most one of them lands. */
type Tries = readonly [latest: StatusWrite, ...earlier: StatusWrite[]]

const MAX_UNANSWERED = 4_096
const MAX_TRIES = 8
const Conditions = listOf(Condition)

/** Writes that may have landed, and whose events are owed if they did. */
const unansweredWrites = (): Recent<Tries> => new Recent(MAX_UNANSWERED)
const keyOf = ({ cluster, before }: StatusWrite): string => `${cluster}\n${identityOf(before)}`

function nextStatus(object: KubeObject, report: StatusReport, nowMs: number): unknown {
  const what = 'reportStatus: report.conditions'
  const given = orThrow(what, decode(Conditions, detached(asWireJson(report.conditions ?? [], what), what)))
  const status = new Map(Object.entries(isFields(object.status) ? object.status : {}))
  for (const [key, field] of Object.entries(report.fields ?? {})) {
    const value = asWireJson(field, `reportStatus: report.fields.${key}`)
    if (value === undefined || value === null) status.delete(key)
    else if (!jsonEqual(status.get(key), value)) status.set(key, detached(value, key))
  }
  const { generation } = object.metadata
  const observed = generation === undefined ? {} : { observedGeneration: generation }
  // The last of a type counts, and an earlier one must not move its time.
  const latest = new Map(given.map((condition) => [condition.type, condition]))
  let conditions = conditionsOf(object)
  for (const condition of latest.values())
    conditions = setWholeCondition(conditions, extended(observed, condition), nowMs)
  if (latest.size > 0) status.set('conditions', conditions)
  if (report.phase !== undefined) status.set('phase', report.phase)
  return Object.fromEntries(status)
}

function* routedCluster(object: KubeObject): Program<string | undefined> {
  const table = yield* routing()
  if (!table?.kinds.has(kindKey(object))) return undefined
  return yield* requireOwner(yield* openErrand('update status of', object), object)
}

const eventsOf = ({ before, sent, options }: StatusWrite, stored: KubeObject): readonly TransitionEvent[] =>
  transitionEvents(before, sent, stored, options)

function* announce(write: StatusWrite, stored: KubeObject): Program<void> {
  for (const event of eventsOf(write, stored)) yield* recordEvent(stored, event, { cluster: write.cluster })
}

/** Asks the server what became of unanswered writes. While the version stands, any of them may yet land. */
function* settle(tries: Tries): Program<void> {
  const [write] = tries
  const stored = yield* get(write.before, { cluster: write.cluster, live: true })
  const { uid, resourceVersion } = write.before.metadata
  if (stored?.metadata.resourceVersion === resourceVersion) return
  const unanswered = yield* memory(unansweredWrites)
  if (unanswered.get(keyOf(write)) !== tries) return
  unanswered.delete(keyOf(write))
  if (!stored || stored.metadata.uid !== uid) return
  const shown = (each: StatusWrite): number => eventsOf(each, stored).length
  const landed = tries.reduce((best, each) => (shown(each) > shown(best) ? each : best))
  yield* announce(landed, stored)
}

function withTry(earlier: readonly StatusWrite[], write: StatusWrite): Tries {
  const rivals = earlier.filter(
    ({ before }) => before.metadata.resourceVersion === write.before.metadata.resourceVersion,
  )
  // It outlives this call, and the caller may go on to edit its object.
  const kept = { ...write, before: wireCopy(write.before), sent: wireCopy(write.sent) }
  return [kept, ...rivals.slice(0, MAX_TRIES - 1)]
}

/**
 * Whether a transition that shows after this write can only be its own. Behind a stale cache it may
 * be an earlier one, whose events have been recorded.
 */
function* isTraceable(write: StatusWrite): Program<boolean> {
  const { cluster, before, sent } = write
  if (eventsOf(write, sent).length === 0) return false
  const stored = yield* attempt(get(before, { cluster, live: true }))
  return E.isRight(stored) && stored.right?.metadata.resourceVersion === before.metadata.resourceVersion
}

function* send(write: StatusWrite): Program<KubeObject> {
  const traceable = yield* isTraceable(write)
  const cluster = write.isHubByDefault ? undefined : write.cluster
  const result = yield* attempt(update(write.sent, { cluster, subresource: 'status' }))
  const unanswered = yield* memory(unansweredWrites)
  if (E.isRight(result)) {
    unanswered.delete(keyOf(write))
    yield* announce(write, result.right)
    return result.right
  }
  if (traceable && (result.left._tag === 'ServerError' || result.left._tag === 'Unreachable')) {
    yield* log('debug', 'a status write with a transition got no clear answer')
    const tries = withTry(unanswered.get(keyOf(write)) ?? [], write)
    unanswered.set(keyOf(write), tries)
    yield* attempt(settle(tries))
  }
  return yield* fail(result.left)
}

/**
 * Sets conditions, the phase and other status fields, and gives the object as it is stored. The status
 * is written only if it changed, and fails with a `Conflict` if the object has changed since it was
 * read. Each transition's event is recorded once the write is known to have landed, and never twice.
 */
export function* reportStatus<A extends KubeObject, T = KubeObject>(
  object: A & Typed<T>,
  report: StatusReport<NoInfer<T>>,
  options: ReportOptions = {},
): Program<A> {
  if (!(object as A | undefined)?.metadata?.resourceVersion)
    throw new TypeError('reportStatus: object must have been read from a cluster, with its resourceVersion')
  requireShape('reportStatus', 'report', report, 'an object')
  const before = requireObject('reportStatus', 'object', object)
  const status = nextStatus(before, report as object, yield* now())
  const chosen = options.cluster ?? (yield* routedCluster(object))
  const place = { cluster: chosen ?? (yield* fleet()).hub, isHubByDefault: chosen === undefined }
  const write = extended(place, { before, sent: extended(before, { status }), options })
  const earlier = (yield* memory(unansweredWrites)).get(keyOf(write))
  if (earlier) yield* settle(earlier)
  return jsonEqual(before.status ?? {}, status) ? object : ((yield* send(write)) as A)
}
