import * as E from 'fp-ts/lib/Either.js'
import type { EventContent } from '../events/build.js'
import type { DecodeError } from '../objects/codecs.js'
import { type Failure, renderError } from '../objects/errors/render.js'
import type { RequestError } from '../objects/errors/request.js'
import { requireText, valueText } from '../objects/errors/value-text.js'
import type { FleetView } from '../objects/fleet.js'
import { isFields } from '../objects/json/fields.js'
import type { KubeObject, Reference } from '../objects/object.js'
import type { RoutingTable } from '../routing/table.js'
import type { Interest, LogLevel, Program } from './effects.js'
import { logFields } from './log-fields.js'

export type { Program }

/** Carries an expected failure up through a program, to `attempt` or to the runtime's retry. */
export class ProgramFailure extends Error {
  constructor(readonly failure: Failure) {
    super(renderError(failure))
  }
}

export const isRequestError = (failure: Failure): failure is RequestError => 'request' in failure

/** Gives a failed request as a value. Without it, the failure ends the reconcile, which is retried. */
export function* attempt<A>(program: Program<A>): Program<E.Either<RequestError, A>> {
  try {
    return E.right(yield* program)
  } catch (thrown) {
    if (thrown instanceof ProgramFailure && isRequestError(thrown.failure)) return E.left(thrown.failure)
    throw thrown
  }
}

/** Passes on a failure from `attempt`, or an `Error`, as if it had not been caught. */
export function* fail(error: Failure | Error): Program<never> {
  if (error instanceof Error) throw error
  // Its right side may be a Secret, so it is not quoted.
  const isEither = isFields(error) && ('left' in error || 'right' in error)
  if (isEither || typeof (error as Failure | undefined)?._tag !== 'string') {
    const found = isEither ? 'the whole Either' : valueText(error)
    throw new TypeError(
      `fail: error must be one of the library's tagged errors, such as the left of an attempt, not ${found}`,
    )
  }
  throw new ProgramFailure(error)
}

/** Runs programs at once. All of them finish; then a thrown error, or else the first failure, is passed on. */
export function all<A>(programs: readonly Program<A>[]): Program<A[]>
/** Programs with results of different types give a tuple. */
export function all<Results extends readonly unknown[]>(programs: {
  readonly [K in keyof Results]: Program<Results[K]>
}): Program<Results>
export function* all<A>(programs: readonly Program<A>[]): Program<A[]> {
  return programs.length === 0 ? [] : ((yield { type: 'all', programs }) as A[])
}

/** The time, in milliseconds since 1970. */
export function* now(): Program<number> {
  return (yield { type: 'now' }) as number
}

const MAX_RANDOM_LENGTH = 4096

/** Lower-case letters and digits, such as for a password: secure on real clusters, seeded in a simulation. */
export function* randomText(length: number): Program<string> {
  if (!Number.isInteger(length) || length < 1 || length > MAX_RANDOM_LENGTH) {
    throw new RangeError(
      `randomText: length must be a whole number from 1 to ${MAX_RANDOM_LENGTH}, not ${valueText(length)}`,
    )
  }
  return (yield { type: 'randomText', length }) as string
}

/** The clusters. The target runs again when a member joins, leaves, is relabelled, is lost or returns. */
export function* fleet(): Program<FleetView> {
  return (yield { type: 'fleet' }) as FleetView
}

/**
 * Runs the target again when one of these objects changes, and caches them for reads. Call it before
 * the reads, on every pass: an interest ends with the first successful pass that does not repeat it.
 */
export function* follow(...interests: readonly Interest[]): Program<void> {
  for (const { cluster, labelSelector } of interests) {
    requireText('follow', 'cluster', cluster)
    requireText('follow', 'labelSelector', labelSelector)
  }
  yield { type: 'follow', interests }
}

/**
 * By cluster, a number that changes whenever something that the target follows there does. A cluster has none
 * while one of those caches cannot answer.
 */
export function* followedStamps(): Program<ReadonlyMap<string, number | undefined>> {
  return (yield { type: 'stamps' }) as ReadonlyMap<string, number | undefined>
}

/** Runs the target again after a delay, or with the growing delay of a failure. The earliest wins. */
export function* requeue(afterMs: number | 'backoff'): Program<void> {
  if (afterMs !== 'backoff' && !Number.isFinite(afterMs)) {
    throw new RangeError(`requeue: afterMs must be a finite number or 'backoff', not ${valueText(afterMs)}`)
  }
  yield { type: 'requeue', afterMs }
}

/** State that a controller's reconciles share and a crash loses. `create` is also its key, so define it once. */
export function* memory<A>(create: () => A): Program<A> {
  return (yield { type: 'memory', create }) as A
}

/** Calls an outside service through the handler that the driver has under that name. */
export function* call<A = unknown>(service: string, input?: unknown): Program<A> {
  requireText('call', 'service', service)
  return (yield { type: 'call', service, input }) as A
}

/**
 * Records a Kubernetes Event in the cluster that is named, or else where the object is written. It
 * neither waits nor fails. Pass the object itself: routing and `kubectl describe` need more than a name.
 */
export function* recordEvent(
  regarding: Reference | undefined,
  content: EventContent,
  options: { readonly cluster?: string } = {},
): Program<void> {
  yield { type: 'event', regarding, content, cluster: options.cluster }
}

/** The objects in YAML or JSON text. The runtime parses it, so that `fleetwright` need not load a parser. */
export function* parseManifests(text: string): Program<E.Either<DecodeError, readonly KubeObject[]>> {
  return (yield { type: 'parse', text }) as E.Either<DecodeError, readonly KubeObject[]>
}

/** The fleet's routing table, if it has one. */
export function* routing(): Program<RoutingTable | undefined> {
  return (yield { type: 'routing' }) as RoutingTable | undefined
}

/** Writes a log entry. `start` makes each of the fields a key of its JSON line. */
export function* log(level: LogLevel, message: string, fields?: object): Program<void> {
  requireText('log', 'level', level)
  // Plain JavaScript may pass what it caught.
  const text = valueText(message)
  yield { type: 'log', level, message: text, ...(fields !== undefined && { fields: logFields(fields) }) }
}
