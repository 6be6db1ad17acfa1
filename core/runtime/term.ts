import type { Labels } from '../objects/object.js'
import type { RoutingTable } from '../routing/table.js'
import type { Controller } from '../programs/controller.js'
import { Recorder } from './events/recorder.js'
import { DEFAULT_REQUEST_CONCURRENCY } from './requests/throttle.js'
import { type Chance, NO_CHANCE } from './requests/jitter.js'
import { DEFAULT_REQUEST_TIMEOUT_MS } from './requests/wiring.js'
import type { Edge } from './io/exchange.js'
import { Membership } from './clusters/membership.js'
import type { Surroundings } from './passes/pass.js'
import { Origins } from './passes/origins.js'
import type { Tally } from './io/statistics.js'
import type { Clock } from './io/transport.js'
import { Worker } from './scheduling/worker.js'
import type { RandomText } from './io/random-text.js'

export interface TermOptions {
  readonly hub: string
  readonly controllers: readonly Controller[]
  /** Names this process in its events, and in a Lease. No two processes may share it. */
  readonly instance: string
  readonly routing?: RoutingTable
  /** Requests under way at once, for each cluster. */
  readonly concurrency?: number
  /** How long the transport waits for a silent server. */
  readonly requestTimeoutMs?: number
  /** Without it, backoff has no jitter. */
  readonly chance?: Chance
  readonly randomText?: RandomText
  /** For a histogram. */
  readonly passEnded?: Surroundings['passEnded']
}

/** A stretch of running the controllers. Nothing that it knows, caches included, outlives it. */
export class Term {
  readonly membership: Membership
  readonly workers: readonly Worker[]
  private readonly surroundings: Surroundings
  private readonly recorder: Recorder
  private readonly held = { count: 0 }

  constructor(options: TermOptions, edge: Edge, clock: Clock, tally: Tally) {
    const { hub, controllers, instance, routing, chance = NO_CHANCE } = options
    const { concurrency = DEFAULT_REQUEST_CONCURRENCY, requestTimeoutMs = DEFAULT_REQUEST_TIMEOUT_MS } =
      options
    const counts = { held: this.held, relists: tally.relists }
    const membership = new Membership(hub, { edge, clock, chance, concurrency, requestTimeoutMs, ...counts })
    this.membership = membership
    this.recorder = new Recorder({ membership, clock, chance, edge, counts: tally.events }, instance, routing)
    const own = { term: `${instance} ${clock.now()}`, randomText: options.randomText, ended: false }
    const records = { origins: new Origins(), metrics: tally.metrics, passEnded: options.passEnded }
    this.surroundings = { edge, clock, membership, routing, ...records, ...own }
    this.workers = controllers.map(
      (each) => new Worker(each, this.surroundings, this.recorder, tally, chance),
    )
  }

  join(name: string, labels: Labels): void {
    const joined = this.membership.join(name, labels)
    if (joined) for (const worker of this.workers) worker.watch(joined)
  }

  /** Starts no more passes. */
  windDown(): void {
    for (const worker of this.workers) worker.queue.close()
    this.recorder.flush()
  }

  /** After `windDown`: whether the last pass has finished and the last deliverable event is out. */
  woundDown(): boolean {
    return !this.hasPasses() && !this.recorder.delivering()
  }

  /** Abandons every pass where it stands, and sends nothing more. */
  end(): void {
    this.surroundings.ended = true
    for (const worker of this.workers) worker.queue.close()
    this.membership.close()
    this.surroundings.metrics?.dropGauges()
  }

  hasWork(): boolean {
    return this.held.count > 0 || this.hasPasses()
  }

  private hasPasses(): boolean {
    return this.workers.some((worker) => worker.queue.depth() > 0)
  }
}
