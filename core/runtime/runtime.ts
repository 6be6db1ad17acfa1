import type { Labels } from '../objects/object.js'
import type { Controller } from './controller.js'
import { Exchange, type Output, type Reply } from './exchange.js'
import { Membership } from './membership.js'
import { Timers } from './timers.js'
import { Worker } from './worker.js'

export type Input =
  | Reply
  | { readonly type: 'tick' }
  /** For a cluster that is already there, it replaces the labels. */
  | { readonly type: 'join'; readonly cluster: string; readonly labels: Labels }
  | { readonly type: 'leave'; readonly cluster: string }

export interface RuntimeOptions {
  readonly hub: string
  readonly controllers: readonly Controller[]
}

/** Runs controllers without I/O: replies and ticks go in, and requests and the next timer come out. */
export class Runtime {
  private readonly exchange = new Exchange()
  private readonly timers: Timers
  private readonly membership: Membership
  private readonly workers: readonly Worker[]

  constructor({ hub, controllers }: RuntimeOptions, nowMs: number) {
    this.timers = new Timers(nowMs)
    this.membership = new Membership(hub, this.exchange, this.timers)
    const surroundings = { exchange: this.exchange, clock: this.timers, membership: this.membership }
    this.workers = controllers.map((controller) => new Worker(controller, surroundings))
  }

  step(nowMs: number, input: Input): readonly Output[] {
    this.timers.advanceTo(nowMs)
    if (input.type === 'reply') this.exchange.receive(input)
    else if (input.type === 'leave') this.membership.leave(input.cluster)
    else if (input.type === 'tick') while (this.timers.fireNext(nowMs));
    else {
      const joined = this.membership.join(input.cluster, input.labels)
      if (joined) for (const worker of this.workers) worker.watch(joined)
    }
    return this.exchange.drain()
  }

  /** When it next needs a tick; Infinity for never. */
  nextTickMs(): number {
    return this.timers.nextDueMs()
  }

  /** Whether work is runnable or a request is under way. Open watches and timers do not count. */
  busy(): boolean {
    return this.exchange.awaitsAnswers() || this.workers.some((worker) => worker.queue.depth() > 0)
  }
}
