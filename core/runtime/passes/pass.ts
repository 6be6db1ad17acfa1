import * as E from 'fp-ts/lib/Either.js'
import { parseManifests } from '../../documents/manifests.js'
import { extended, type Fields } from '../../objects/json/fields.js'
import { type Kind, kindKey } from '../../objects/object.js'
import type { Definition } from '../../objects/typed/typed-kind.js'
import type { Target } from '../../programs/controller.js'
import type { Effect, Interest, LogLevel, RequestEffect } from '../../programs/effects.js'
import { checkedAnswer } from '../../programs/misfits.js'
import { ProgramFailure } from '../../programs/program.js'
import { requestError } from '../../programs/request-error.js'
import { type ApiResponse, isWrite, NO_ANSWER, type Origin } from '../../programs/wire.js'
import type { RoutingTable } from '../../routing/table.js'
import type { Informer } from '../caches/informer.js'
import { notInFleet } from '../clusters/cluster.js'
import type { Membership } from '../clusters/membership.js'
import type { Recorder } from '../events/recorder.js'
import type { Edge } from '../io/exchange.js'
import type { OwnMetrics } from '../io/own-metrics.js'
import type { RandomText } from '../io/random-text.js'
import type { Clock } from '../io/transport.js'
import { gather } from './gather.js'
import type { Interests } from './interests.js'
import { type Outcome, outcomeOf, type Perform, type Resume } from './interpreter.js'
import type { Memories } from './memories.js'
import type { Origins } from './origins.js'
import { serve } from './serve.js'

/** The parts of the runtime that all controllers share. */
export interface Surroundings {
  readonly edge: Edge
  readonly clock: Clock
  readonly membership: Membership
  readonly routing?: RoutingTable
  readonly randomText?: RandomText
  readonly origins?: Origins
  readonly metrics?: OwnMetrics
  readonly passEnded?: (controller: string, durationMs: number) => void
  readonly term: string
  /** Once it is set, no program is resumed again. */
  ended: boolean
}

/** What ties a pass to a running controller. Without it nothing is followed or recorded. */
interface Assignment {
  readonly key: string
  readonly target: Target
  readonly interests: Interests
  readonly recorder: Recorder
  /** Of the kinds that the controller watches, so that a target is checked as its typed kind would be. */
  readonly definitions: ReadonlyMap<string, Definition>
}

const GATEWAY_TIMEOUT = 504
const NOTHING: Outcome = E.right(undefined)

const parsed = (text: string): Outcome => outcomeOf(() => parseManifests({ file: '', text }))

/** One run of a program: it gives each effect its meaning. */
export class Pass {
  backOff = false
  requeueAtMs = Infinity
  private readonly origin: Origin

  constructor(
    private readonly surroundings: Surroundings,
    private readonly controller: string,
    private readonly memories: Memories,
    private readonly assignment?: Assignment,
  ) {
    const { term, clock } = surroundings
    this.origin = { term, controller, targetKey: assignment?.key ?? '', startedMs: clock.now() }
  }

  readonly perform: Perform = (effect, resume) => {
    const { clock, membership, routing, origins, ended } = this.surroundings
    const { controller, assignment } = this
    if (ended) return
    switch (effect.type) {
      case 'request':
        return this.request(effect, resume)
      case 'call':
        return this.call(effect.service, effect.input, resume)
      case 'follow':
        return this.follow(effect.interests, resume)
      case 'stamps':
        return resume(E.right(assignment?.interests.stamps() ?? new Map()))
      case 'fleet':
        assignment?.interests.followFleet()
        return resume(E.right(membership.view()))
      case 'event':
        assignment?.recorder.record(controller, effect.regarding ?? assignment.target, effect)
        return resume(NOTHING)
      case 'routing':
        return resume(E.right(routing))
      case 'now':
        return resume(E.right(clock.now()))
      case 'parse':
        return resume(parsed(effect.text))
      case 'randomText':
        return resume(this.randomText(effect.length))
      case 'requeue':
        if (effect.afterMs === 'backoff') this.backOff = true
        else this.requeueAtMs = Math.min(this.requeueAtMs, clock.now() + effect.afterMs)
        return resume(NOTHING)
      case 'memory':
        return resume(this.recall(effect.create))
      case 'log':
        this.log(effect.level, effect.message, effect.fields)
        return resume(NOTHING)
      case 'metric':
        return resume(this.measure(effect))
      case 'origin':
        return resume(E.right(origins?.memberOf(effect.uid)))
      default:
        return resume(E.left(new TypeError('a program may only yield* other programs')))
    }
  }

  private recall(create: () => unknown): Outcome {
    return outcomeOf(() => this.memories.recall(create, this.origin))
  }

  private measure(effect: Extract<Effect, { type: 'metric' }>): Outcome {
    return outcomeOf(() => this.surroundings.metrics?.record(effect, (message) => this.log('warn', message)))
  }

  private log(level: LogLevel, message: string, fields?: Fields): void {
    const { controller, assignment } = this
    this.surroundings.edge.log({
      level,
      message,
      controller,
      target: assignment?.target,
      ...(fields && { fields }),
    })
  }

  private request(effect: RequestEffect, resume: Resume): void {
    const { membership, origins } = this.surroundings
    const warning = origins?.warningFor(this.controller, effect)
    if (warning) this.log('warn', warning)
    const name = effect.cluster ?? membership.hub
    const cluster = membership.get(name)
    if (!cluster) return resume(this.failure(name, effect, notInFleet(name)))
    const definition = effect.definition ?? this.definitionOf(effect.request)
    serve(cluster, this.signed(effect), (result) => {
      if (E.isLeft(result)) return resume(this.failure(name, effect, result.left))
      origins?.note(effect.request.kind, result.right, name === membership.hub ? undefined : name)
      resume(definition ? E.right(checkedAnswer(result.right, definition, name)) : result)
    })
  }

  private definitionOf(kind: Kind): Definition | undefined {
    const definitions = this.assignment?.definitions
    return definitions?.size ? definitions.get(kindKey(kind)) : undefined
  }

  private failure(cluster: string, { request }: RequestEffect, response: ApiResponse): Outcome {
    if (response.status === NO_ANSWER || response.status === GATEWAY_TIMEOUT) this.origin.hasGivenUp = true
    if (response.status === NO_ANSWER) this.assignment?.interests.followFleet()
    return E.left(new ProgramFailure(requestError(cluster, request, response)))
  }

  private signed(effect: RequestEffect): RequestEffect {
    const { request } = effect
    if (request.verb === 'discover' || !isWrite(request)) return effect
    const { origin, controller } = this
    const signature =
      request.verb === 'delete' ? { origin } : { fieldManager: request.fieldManager ?? controller, origin }
    return { ...effect, request: extended(request, signature) }
  }

  private call(service: string, input: unknown, resume: Resume): void {
    this.surroundings.edge.call(service, input, (result) => {
      if (E.isRight(result)) return resume(result)
      const { status = 500, ...cause } = result.left
      const failure = { cluster: service, request: 'make a call', status, reason: 'CallFailed', ...cause }
      resume(E.left(new ProgramFailure({ _tag: 'ServerError', ...failure })))
    })
  }

  private randomText(length: number): Outcome {
    const { randomText } = this.surroundings
    return randomText
      ? E.right(randomText(length))
      : E.left(new TypeError('randomText: a plan may not draw random text'))
  }

  private follow(interests: readonly Interest[], resume: Resume): void {
    const informers = outcomeOf(() => this.assignment?.interests.follow(interests) ?? [])
    if (E.isLeft(informers)) return resume(informers)
    gather<Informer, void>(
      informers.right.filter((informer) => !informer.isTried()),
      (informer, finish) => informer.whenTried(finish),
      () => resume(NOTHING),
    )
  }
}
