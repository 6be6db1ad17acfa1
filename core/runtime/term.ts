import type { Labels } from '../objects/object.js'
import type { RoutingTable } from '../routing/table.js'
import type { Controller } from '../programs/controller.js'
import { Recorder } from './events/recorder.js'
import type { Exchange } from './io/exchange.js'
import { Membership } from './clusters/membership.js'
import type { Surroundings } from './passes/pass.js'
import type { Tally } from './io/statistics.js'
import type { Clock } from './io/transport.js'
import { Worker } from './scheduling/worker.js'

export interface TermOptions {
  readonly hub: string
  readonly controllers: readonly Controller[]
  /** Names this process in its events, and in a Lease. No two processes may share it. */
  readonly instance: string
  readonly routing?: RoutingTable
}

/** A stretch of running the controllers. Nothing that it knows, caches included, outlives it. */
export class Term {
  readonly membership: Membership
  readonly workers: readonly Worker[]
  private readonly surroundings: Surroundings

  constructor(
    { hub, controllers, instance, routing }: TermOptions,
    exchange: Exchange,
    clock: Clock,
    tally: Tally,
  ) {
    const membership = new Membership(hub, exchange, clock)
    const recorder = new Recorder({ membership, clock, exchange, counts: tally.events }, instance, routing)
    this.membership = membership
    this.surroundings = { exchange, clock, membership, recorder, routing, tally, ended: false }
    this.workers = controllers.map((controller) => new Worker(controller, this.surroundings))
  }

  join(name: string, labels: Labels): void {
    const joined = this.membership.join(name, labels)
    if (joined) for (const worker of this.workers) worker.watch(joined)
  }

  /** Starts no more passes. */
  windDown(): void {
    for (const worker of this.workers) worker.queue.close()
    this.surroundings.recorder.flush()
  }

  /** After `windDown`: whether the last pass has finished and the last deliverable event is out. */
  woundDown(): boolean {
    return !this.hasWork() && !this.surroundings.recorder.delivering()
  }

  /** Abandons every pass where it stands, and sends nothing more. */
  end(): void {
    this.surroundings.ended = true
    for (const worker of this.workers) worker.queue.close()
    for (const { name } of this.membership.all()) this.membership.leave(name)
  }

  hasWork(): boolean {
    return this.workers.some((worker) => worker.queue.depth() > 0)
  }
}
