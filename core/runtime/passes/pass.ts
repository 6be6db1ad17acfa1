import * as E from 'fp-ts/lib/Either.js'
import type { RoutingTable } from '../../routing/table.js'
import { notInFleet } from '../clusters/cluster.js'
import type { Target } from '../../programs/controller.js'
import type { EventEffect, Interest, RequestEffect } from '../../programs/effects.js'
import type { Recorder } from '../events/recorder.js'
import type { Exchange } from '../io/exchange.js'
import { gather } from './gather.js'
import type { Informer } from '../caches/informer.js'
import type { Interests } from './interests.js'
import type { Outcome, Perform, Resume } from './interpreter.js'
import type { Membership } from '../clusters/membership.js'
import { ProgramFailure } from '../../programs/program.js'
import { requestError } from '../../programs/request-error.js'
import { serve } from './serve.js'
import type { Tally } from '../io/statistics.js'
import type { Clock } from '../io/transport.js'
import { type ApiResponse, isWrite, NO_ANSWER } from '../../programs/wire.js'

/** The parts of the runtime that all controllers share. */
export interface Surroundings {
  readonly exchange: Exchange
  readonly clock: Clock
  readonly membership: Membership
  readonly recorder: Recorder
  readonly routing: RoutingTable | undefined
  readonly tally: Tally
  /** Once it is set, no program is resumed again. */
  ended: boolean
}

const NOTHING: Outcome = E.right(undefined)

/** One run of a reconciler for one target: it gives each effect its meaning. */
export class Pass {
  backOff = false
  requeueAtMs = Infinity

  constructor(
    private readonly surroundings: Surroundings,
    private readonly controller: string,
    private readonly memories: Map<() => unknown, unknown>,
    private readonly target: Target,
    private readonly interests: Interests,
  ) {}

  readonly perform: Perform = (effect, resume) => {
    const { exchange, clock, membership, routing, ended } = this.surroundings
    if (ended) return
    switch (effect.type) {
      case 'request':
        return this.request(effect, resume)
      case 'call':
        return this.call(effect.service, effect.input, resume)
      case 'follow':
        return this.follow(effect.interests, resume)
      case 'fleet':
        this.interests.followFleet()
        return resume(E.right(membership.view()))
      case 'event':
        this.record(effect)
        return resume(NOTHING)
      case 'routing':
        return resume(E.right(routing))
      case 'now':
        return resume(E.right(clock.now()))
      case 'requeue':
        if (effect.afterMs === 'backoff') this.backOff = true
        else this.requeueAtMs = Math.min(this.requeueAtMs, clock.now() + effect.afterMs)
        return resume(NOTHING)
      case 'memory':
        return resume(
          E.tryCatch(
            () => this.recall(effect.create),
            (thrown) => thrown,
          ),
        )
      case 'log':
        exchange.log({
          level: effect.level,
          message: effect.message,
          controller: this.controller,
          target: this.target,
        })
        return resume(NOTHING)
      default:
        return resume(E.left(new TypeError('a program may only yield* other programs')))
    }
  }

  private request(effect: RequestEffect, resume: Resume): void {
    const { membership } = this.surroundings
    const name = effect.cluster ?? membership.hub
    const fail = (response: ApiResponse): void => {
      if (response.status === NO_ANSWER) this.interests.followFleet()
      resume(E.left(new ProgramFailure(requestError(name, effect.request, response))))
    }
    const cluster = membership.get(name)
    if (!cluster) return fail(notInFleet(name))
    serve(cluster, this.signed(effect), (result) => (E.isLeft(result) ? fail(result.left) : resume(result)))
  }

  private signed(effect: RequestEffect): RequestEffect {
    const { request } = effect
    if (request.verb === 'discover' || request.verb === 'delete' || !isWrite(request)) return effect
    return { ...effect, request: { ...request, fieldManager: request.fieldManager ?? this.controller } }
  }

  private call(service: string, input: unknown, resume: Resume): void {
    this.surroundings.exchange.call(service, input, (result) => {
      if (E.isRight(result)) return resume(result)
      const failure = { cluster: service, request: 'make a call', status: 500, reason: 'CallFailed' }
      resume(E.left(new ProgramFailure({ _tag: 'ServerError', ...failure, message: result.left })))
    })
  }

  private follow(interests: readonly Interest[], resume: Resume): void {
    const informers = E.tryCatch(
      () => interests.map((each) => this.interests.follow(each)),
      (thrown) => thrown,
    )
    if (E.isLeft(informers)) return resume(informers)
    gather<Informer | undefined, void>(
      informers.right,
      (informer, finish) => (informer ? informer.whenTried(finish) : finish()),
      () => resume(NOTHING),
    )
  }

  private record(effect: EventEffect): void {
    const { recorder, exchange, tally } = this.surroundings
    try {
      recorder.record(this.controller, effect.regarding ?? this.target, effect)
    } catch (thrown) {
      tally.events.droppedAsFailed++
      exchange.log({
        level: 'error',
        controller: this.controller,
        message: `dropped a malformed event: ${String(thrown)}`,
      })
    }
  }

  private recall(create: () => unknown): unknown {
    if (!this.memories.has(create)) this.memories.set(create, create())
    return this.memories.get(create)
  }
}
