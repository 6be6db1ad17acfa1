import * as E from 'fp-ts/lib/Either.js'
import { type DecodeError, decodeError } from '../../core/objects/codecs.js'
import type { Bound, Finding } from '../../sim/fuzz/campaign.js'
import { type FuzzResult, Summary } from '../../sim/fuzz/summary.js'
import type { Answer, Player, Unrepeated } from './messages.js'
import { historyAt, type Shard, shareOf } from './shard.js'

/** A thread finds its next history waiting. */
const TASKS_PER_THREAD = 2
/** How far the threads may run ahead of a slow history. */
const MAX_UNCOUNTED = 10_000

interface PoolOptions {
  /** Of all shards together. */
  readonly runs?: number
  readonly durationMs?: number
  readonly jobs: number
  readonly shard: Shard
  readonly signal: AbortSignal
  open(): Player
  readonly isRealTime: boolean
  /** Hears the bound of an exhaustive campaign before the first history. */
  announce?(bound: Bound): void
}

/** Without `failure` if shrinking was interrupted. */
export type Found = Pick<Finding, 'history' | 'invariant' | 'yaml'> & Partial<Finding>

export interface CampaignResult extends Omit<FuzzResult, 'findings'> {
  readonly found?: Found
  /** Spent on playing: neither on starting nor on shrinking. */
  readonly realMs: number
  /** Only in real time. */
  readonly unrepeated?: readonly Unrepeated[]
}

/** Plays a campaign on threads. Histories are counted in their order, so the threads' pace decides nothing. */
export class Pool {
  /** How many histories are to be played; Infinity if only time limits them. */
  total = Infinity
  found: Found | undefined
  private summary = new Summary([])
  private readonly threads: Player[] = []
  private readonly uncounted = new Map<number, Answer>()
  private readonly idle: Player[] = []
  private readonly unrepeated: Unrepeated[] = []
  private issued = 0
  private startMs: number | undefined
  private endMs: number | undefined

  constructor(
    private readonly seed: number,
    private readonly options: PoolOptions,
  ) {}

  /** So far. */
  outcome(): CampaignResult {
    const { findings, ...counts } = this.summary.result(this.seed, [])
    const nowMs = this.endMs ?? performance.now()
    return {
      ...counts,
      found: this.found,
      realMs: nowMs - (this.startMs ?? nowMs),
      ...(this.options.isRealTime && { unrepeated: this.unrepeated }),
    }
  }

  /** After the signal, it gives what was played until then. */
  async run(): Promise<E.Either<DecodeError, CampaignResult>> {
    const { signal } = this.options
    const interrupted = new Promise<undefined>((resolve) =>
      signal.addEventListener('abort', () => resolve(undefined), { once: true }),
    )
    try {
      const refusal = await Promise.race([this.work(), interrupted])
      return refusal ? E.left(refusal) : E.right(this.outcome())
    } finally {
      await Promise.all(this.threads.map((thread) => thread.stop()))
    }
  }

  private async work(): Promise<DecodeError | undefined> {
    const { runs, durationMs, jobs, shard, open } = this.options
    const needed = Math.min(jobs, Math.max(1, runs === undefined ? jobs : shareOf(shard, runs)))
    while (this.threads.length < needed) this.threads.push(open())
    for (const { started } of this.threads) {
      const answer = await started
      if (answer.type === 'refused') return decodeError(answer.problems)
      if (answer.type !== 'ready') throw errorIn(answer)
      this.summary = new Summary(answer.branches, answer.bound)
      if (runs !== undefined || durationMs === undefined || answer.bound)
        this.total = shareOf(shard, runs ?? answer.defaultRuns)
    }
    const { exhaustive } = this.outcome()
    if (exhaustive) this.options.announce?.(exhaustive)
    this.startMs = performance.now()
    const finder = await this.play(this.startMs + (durationMs ?? Infinity))
    this.endMs = performance.now()
    if (finder && this.found) {
      for (const thread of this.threads) if (thread !== finder) void thread.stop()
      const answer = await finder.ask({ type: 'shrink', index: this.found.history })
      if (answer.type !== 'shrunk') throw errorIn(answer)
      this.found = answer.finding
    }
    return undefined
  }

  /** Gives the thread that played the first failing history, if there is one. */
  private play(deadlineMs: number): Promise<Player | undefined> {
    const finders = new Map<number, Player>()
    let hasFailed = false
    return new Promise((resolve, reject) => {
      const issue = (): void => {
        while (!hasFailed && this.issued < this.total && performance.now() < deadlineMs) {
          const thread = this.uncounted.size < MAX_UNCOUNTED ? this.idle.shift() : undefined
          if (!thread) break
          const position = this.issued++
          void thread
            .ask({ type: 'play', index: historyAt(this.options.shard, position) })
            .then((answer) => receive(thread, position, answer))
            .catch(reject)
        }
        if (!this.found && this.summary.histories === this.issued) resolve(undefined)
      }
      const receive = (thread: Player, position: number, answer: Answer): void => {
        if (answer.type !== 'played' || answer.played.broken) {
          hasFailed = true
          finders.set(position, thread)
        }
        this.uncounted.set(position, answer)
        this.idle.push(thread)
        this.count()
        if (this.found) resolve(finders.get(this.summary.histories - 1))
        else issue()
      }
      for (let i = 0; i < (this.options.isRealTime ? 1 : TASKS_PER_THREAD); i++)
        this.idle.push(...this.threads)
      issue()
    })
  }

  private count(): void {
    while (!this.found) {
      const answer = this.uncounted.get(this.summary.histories)
      if (!answer) return
      if (answer.type !== 'played') throw errorIn(answer)
      this.uncounted.delete(this.summary.histories)
      const { played, yaml = '' } = answer
      this.summary.add(played)
      if (answer.unrepeated) this.unrepeated.push(answer.unrepeated)
      if (played.broken) this.found = { history: played.index, invariant: played.broken, yaml }
    }
  }
}

const errorIn = (answer: Answer): Error =>
  answer.type === 'threw' ? answer.error : new Error(`a worker thread answered "${answer.type}" out of turn`)
