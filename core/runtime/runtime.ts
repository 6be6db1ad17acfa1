import type { Labels } from '../objects/object.js'
import { Exchange, type Output, type Reply } from './exchange.js'
import { emptyTally, type Statistics } from './statistics.js'
import { Term, type TermOptions } from './term.js'
import { Timers } from './timers.js'

export type Input =
  | Reply
  | { readonly type: 'tick' }
  /** For a cluster that is already there, it replaces the labels. */
  | { readonly type: 'join'; readonly cluster: string; readonly labels: Labels }
  | { readonly type: 'leave'; readonly cluster: string }
  /** Finishes the passes under way and flushes their events. A `stopped` output follows. */
  | { readonly type: 'stop' }

export type RuntimeOptions = TermOptions

/** Runs controllers without I/O: replies and ticks go in, and requests and the next timer come out. */
export class Runtime {
  private readonly exchange = new Exchange()
  private readonly tally = emptyTally()
  private readonly timers: Timers
  private term: Term | undefined
  private stopping = false

  constructor(options: RuntimeOptions, nowMs: number) {
    this.timers = new Timers(nowMs)
    this.term = new Term(options, this.exchange, this.timers, this.tally)
  }

  step(nowMs: number, input: Input): readonly Output[] {
    this.timers.advanceTo(nowMs)
    this.take(input, nowMs)
    if (this.stopping) this.continueStopping()
    return this.exchange.drain()
  }

  /** When it next needs a tick; Infinity for never. */
  nextTickMs(): number {
    return this.timers.nextDueMs()
  }

  /** Whether work is runnable or a request is under way. Open watches and timers do not count. */
  busy(): boolean {
    return this.exchange.awaitsAnswers() || (this.term?.hasWork() ?? false)
  }

  statistics(): Statistics {
    const { term } = this
    return {
      ...this.tally,
      leading: term !== undefined,
      queueDepths: new Map(term?.workers.map(({ controller, queue }) => [controller.name, queue.depth()])),
      reachable: new Map(
        term?.membership.all().map(({ name, connection }) => [name, connection.reachable()]),
      ),
    }
  }

  private take(input: Input, nowMs: number): void {
    switch (input.type) {
      case 'reply':
        return this.exchange.receive(input)
      case 'tick':
        while (this.timers.fireNext(nowMs));
        return
      case 'join':
        return this.term?.join(input.cluster, input.labels)
      case 'leave':
        return this.term?.membership.leave(input.cluster)
      case 'stop':
        this.stopping = true
        return this.term?.windDown()
    }
  }

  private continueStopping(): void {
    if (this.term && !this.term.woundDown()) return
    this.term?.end()
    this.term = undefined
    this.stopping = false
    this.exchange.stopped()
  }
}
