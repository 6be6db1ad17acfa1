import type { Labels } from '../objects/object.js'
import { Election, type LeaseName } from './election.js'
import { Exchange, type Output, type Reply } from './io/exchange.js'
import { emptyTally, type Statistics } from './io/statistics.js'
import { Timers } from './io/timers.js'
import { Term, type TermOptions } from './term.js'

export type Input =
  | Reply
  | { readonly type: 'tick' }
  /** For a cluster that is already there, it replaces the labels. */
  | { readonly type: 'join'; readonly cluster: string; readonly labels: Labels }
  | { readonly type: 'leave'; readonly cluster: string }
  /** Finishes the passes under way and flushes their events. A `stopped` output follows. */
  | { readonly type: 'stop' }

export interface RuntimeOptions extends TermOptions {
  /** With a Lease, the controllers run only while this process holds it. */
  readonly lease?: LeaseName
}

/** Runs controllers without I/O: replies and ticks go in, and requests and the next timer come out. */
export class Runtime {
  private readonly exchange = new Exchange()
  private readonly tally = emptyTally()
  private readonly timers: Timers
  private readonly clusters = new Map<string, Labels>()
  private readonly election: Election | undefined
  private term: Term | undefined
  private phase: 'running' | 'windingDown' | 'resigning' = 'running'

  constructor(
    private readonly options: RuntimeOptions,
    nowMs: number,
  ) {
    this.timers = new Timers(nowMs)
    const { hub, lease, instance } = options
    this.election = lease && new Election(hub, lease, instance, this.exchange, this.timers)
  }

  step(nowMs: number, input: Input): readonly Output[] {
    this.timers.advanceTo(nowMs)
    // First too: after a long pause, an old answer must not resume a deposed leader's pass.
    this.followElection()
    this.take(input, nowMs)
    this.followElection()
    if (this.phase === 'windingDown') this.continueStopping()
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

  /** Whether it may write at that time. */
  leads(nowMs: number): boolean {
    this.timers.advanceTo(nowMs)
    return this.election?.leading() ?? true
  }

  statistics(): Statistics {
    const { term, election } = this
    const outages = term
      ? term.membership.all().map(({ name, connection }) => [name, connection.outage()] as const)
      : [[this.options.hub, election?.outage] as const]
    return {
      ...this.tally,
      outages: new Map(outages.flatMap(([name, outage]) => (outage ? [[name, outage.cause]] : []))),
      leading: term !== undefined,
      cachedOnHub: (kind) => term?.membership.get(this.options.hub)?.ofKind(kind).select({ selector: [] }),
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
        this.clusters.set(input.cluster, input.labels)
        return this.term?.join(input.cluster, input.labels)
      case 'leave':
        this.clusters.delete(input.cluster)
        return this.term?.membership.leave(input.cluster)
      case 'stop':
        if (this.phase === 'running') this.phase = 'windingDown'
        return this.term?.windDown()
    }
  }

  private continueStopping(): void {
    if (this.term && !this.term.woundDown()) return
    this.endTerm()
    this.phase = 'resigning'
    if (this.election) this.election.resign(() => this.exchange.stopped())
    else this.exchange.stopped()
  }

  private followElection(): void {
    const leading = this.election?.leading() ?? true
    if (this.term && !leading) {
      this.endTerm()
      this.exchange.log({
        level: 'warn',
        message: `${this.options.instance} could not renew its lease, and stops writing`,
      })
    } else if (!this.term && leading && this.phase === 'running') {
      if (this.election)
        this.exchange.log({ level: 'info', message: `${this.options.instance} is the leader` })
      this.term = new Term(this.options, this.exchange, this.timers, this.tally)
      for (const [name, labels] of this.clusters) this.term.join(name, labels)
    }
  }

  private endTerm(): void {
    this.term?.end()
    this.term = undefined
  }
}
