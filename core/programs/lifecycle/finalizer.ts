import * as E from 'fp-ts/lib/Either.js'
import { requireShape } from '../../objects/arguments.js'
import type { KubeObject } from '../../objects/object.js'
import { type ClusterOption, get, patch } from '../client.js'
import type { Effect } from '../effects.js'
import { attempt, fail, memory, type Program, requeue } from '../program.js'
import { Recent } from '../recent.js'

/** Either may run any number of times, and `cleanUp` even if `apply` has never finished. */
export interface FinalizerHandlers<A> {
  /** Runs while the object lives, and only once the finalizer is stored. It gets the object as stored. */
  readonly apply: (object: A) => Program<unknown>
  /** Runs while the object is being deleted. If it fails or calls `requeue`, the finalizer stays. */
  readonly cleanUp: (object: A) => Program<unknown>
}

const MAX_CONFIRMED = 65_536
const REMOVAL_TRIES = 3

/** By uid, the objects that the server has shown this process alive, and that it has not cleaned up since. */
const confirmedObjects = (): Recent<true> => new Recent(MAX_CONFIRMED)

const finalizersOf = ({ metadata }: KubeObject): readonly string[] => metadata.finalizers ?? []

function* clusterReadFrom(uid: string): Program<string | undefined> {
  return (yield { type: 'origin', uid }) as string | undefined
}

/** Undefined if it is gone, or has given way to a namesake. */
function* current<A extends KubeObject>(object: A, place: ClusterOption): Program<A | undefined> {
  const stored = (yield* get(object as KubeObject, { ...place, live: true })) as A | undefined
  return stored?.metadata.uid === object.metadata.uid ? stored : undefined
}

/** The list is replaced whole, so only in the version that was read. Undefined if that is no longer stored. */
function* setFinalizers<A extends KubeObject>(
  object: A,
  finalizers: readonly string[],
  place: ClusterOption,
): Program<A | undefined> {
  const { uid, resourceVersion } = object.metadata
  const written = yield* attempt(
    patch(object as KubeObject, { metadata: { uid, resourceVersion, finalizers } }, place),
  )
  if (E.isRight(written)) return written.right as A
  return ['Conflict', 'NotFound'].includes(written.left._tag) ? undefined : yield* fail(written.left)
}

/** Runs a program, and shows each of its effects to `see`, those within `all` too. */
function* watched<A>(program: Program<A>, see: (effect: Effect) => void): Program<A> {
  for (let step = program.next(); ;) {
    if (step.done) return step.value
    const effect = step.value
    see(effect)
    let answer: unknown
    try {
      answer = yield effect.type === 'all'
        ? { ...effect, programs: effect.programs.map((each) => watched(each, see)) }
        : effect
    } catch (thrown) {
      step = program.throw(thrown)
      continue
    }
    step = program.next(answer)
  }
}

function* release(object: KubeObject, name: string, place: ClusterOption): Program<void> {
  let stored: KubeObject | undefined = object
  // The clean-up, or another finalizer's controller, may have written in the meantime.
  for (let tries = 0; tries < REMOVAL_TRIES; tries++) {
    if (!stored || !finalizersOf(stored).includes(name)) return
    const others = finalizersOf(stored).filter((each) => each !== name)
    if (yield* setFinalizers(stored, others, place)) return
    stored = yield* current(object, place)
  }
  yield* requeue('backoff')
}

/** A promise would be taken for finished work, and the finalizer removed too soon. */
function programOf<A>(
  handlers: FinalizerHandlers<A>,
  which: 'apply' | 'cleanUp',
  object: A,
): Program<unknown> {
  const program = handlers[which](object) as Program<unknown> | undefined
  if (typeof program?.[Symbol.iterator] === 'function' && typeof program.next === 'function') return program
  throw new TypeError(`withFinalizer: ${which} must give a program: write a generator (function*)`)
}

function checkArguments<A extends KubeObject>(
  object: A,
  name: string,
  handlers: FinalizerHandlers<A>,
): string {
  const { uid, resourceVersion } = (object as A | undefined)?.metadata ?? {}
  if (!uid || !resourceVersion)
    throw new TypeError(
      'withFinalizer: object must have been read from a cluster, with its uid and resourceVersion',
    )
  if (typeof name !== 'string' || name === '')
    throw new TypeError('withFinalizer: name must be a finalizer such as example.com/clean-up')
  requireShape('withFinalizer', 'handlers', handlers, 'an object')
  for (const which of ['apply', 'cleanUp'] as const)
    if (typeof handlers[which] !== 'function')
      throw new TypeError(`withFinalizer: ${which} must be a function`)
  return uid
}

/**
 * Holds the object's deletion back until `cleanUp` has finished. The finalizer is written in the cluster that
 * the object was read from. If the object turns out to be stale, neither handler runs, and the target runs again.
 */
export function* withFinalizer<A extends KubeObject>(
  object: A,
  name: string,
  handlers: FinalizerHandlers<A>,
  options: ClusterOption = {},
): Program<void> {
  const uid = checkArguments(object, name, handlers)
  const isHeld = (each: A): boolean => finalizersOf(each).includes(name)
  if (object.metadata.deletionTimestamp && !isHeld(object)) return
  const place = { cluster: options.cluster ?? (yield* clusterReadFrom(uid)) }
  const confirmed = yield* memory(confirmedObjects)

  // After a restart, a cache may still show an object that has been cleaned up, or whose name has a new bearer.
  const isSure = !object.metadata.deletionTimestamp && confirmed.get(uid)
  const stored = !isHeld(object)
    ? yield* setFinalizers(object, [...finalizersOf(object), name], place)
    : isSure
      ? object
      : yield* current(object, place)
  if (!stored || !isHeld(stored)) return yield* requeue('backoff')
  if (!stored.metadata.deletionTimestamp) {
    confirmed.set(uid, true)
    return void (yield* programOf(handlers, 'apply', stored))
  }

  confirmed.delete(uid)
  let isUnfinished = false
  yield* watched(programOf(handlers, 'cleanUp', stored), ({ type }) => (isUnfinished ||= type === 'requeue'))
  if (!isUnfinished) yield* release(stored, name, place)
}
