import type { EventContent } from '../events/build.js'
import type { Fields } from '../objects/json/fields.js'
import type { Kind, Reference } from '../objects/object.js'
import type { Definition } from '../objects/typed/typed-kind.js'
import type { ApiRequest } from './wire.js'

/** Objects whose changes should run the current target again. */
export interface Interest extends Kind {
  /** The hub by default. */
  readonly cluster?: string
  readonly namespace?: string
  readonly name?: string
  readonly labelSelector?: string
  /**
   * Keeps the cache behind it to the objects that match this label selector, where the whole kind
   * would be too much. It serves only reads whose selector repeats these terms.
   */
  readonly cacheSelector?: string
}

/** For a target that cares only whether an object is there, is being deleted or has gone. */
export interface LifeInterest extends Interest {
  readonly skipsEdits: true
}

export type LogLevel = 'debug' | 'info' | 'warn' | 'error'

export interface RequestEffect {
  readonly type: 'request'
  readonly cluster?: string
  readonly request: ApiRequest
  readonly live?: boolean
  /** Narrows a list to one owner's dependents, which no server can do. */
  readonly ownerUid?: string
  /** Of the object that a write was given, which shows where that was read. */
  readonly uid?: string
  /** What the objects in the answer are checked against. */
  readonly definition?: Definition
}

export interface EventEffect {
  readonly type: 'event'
  /** The target, if it is missing. */
  readonly regarding: Reference | undefined
  readonly content: EventContent
  readonly cluster?: string
}

export interface MetricEffect {
  readonly type: 'metric'
  readonly metric: {
    readonly type: 'counter' | 'gauge'
    readonly name: string
    readonly help: string
    readonly labels: readonly string[]
  }
  readonly labelValues: readonly string[]
  /** Added to a counter. It replaces a gauge's value, and undefined removes that. */
  readonly value: number | undefined
}

/** What a program can ask of the runtime. */
export type Effect =
  | RequestEffect
  | EventEffect
  | MetricEffect
  | { readonly type: 'origin'; readonly uid: string }
  | { readonly type: 'routing' }
  | { readonly type: 'call'; readonly service: string; readonly input: unknown }
  | { readonly type: 'all'; readonly programs: readonly Program<unknown>[] }
  | { readonly type: 'follow'; readonly interests: readonly Interest[] }
  | { readonly type: 'stamps' }
  | { readonly type: 'fleet' }
  | { readonly type: 'now' }
  | { readonly type: 'parse'; readonly text: string }
  | { readonly type: 'randomText'; readonly length: number }
  | { readonly type: 'requeue'; readonly afterMs: number | 'backoff' }
  | { readonly type: 'memory'; readonly create: () => unknown }
  | { readonly type: 'log'; readonly level: LogLevel; readonly message: string; readonly fields?: Fields }

/** A generator that yields requests as data. Run one inside another with `yield*`. */
export type Program<A> = Generator<Effect, A, unknown>
