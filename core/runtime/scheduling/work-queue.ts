import { backoffMs } from '../../objects/backoff.js'
import type { Cancel, Clock } from '../io/transport.js'
import { type Chance, jittered, NO_CHANCE } from '../requests/jitter.js'

const BACKOFF_BASE_MS = 20
/** Work starts a moment after it is queued, so that a burst of changes costs one pass. */
const BATCH_MS = 1

export interface PassResult {
  /** Run again after the growing delay. A pass without it resets the delay. */
  readonly backOff: boolean
  /** Run again after this long; Infinity for never. */
  readonly afterMs: number
}

/** Queues each key at most once, and never runs one key twice at once. */
export class WorkQueue<A> {
  private readonly waiting = new Map<string, A>()
  /** Running keys, with the item if it was queued again meanwhile. */
  private readonly running = new Map<string, A | undefined>()
  private readonly delayed = new Map<string, Cancel>()
  private readonly failures = new Map<string, number>()
  private scheduled = false
  private closed = false

  constructor(
    private readonly clock: Clock,
    private readonly concurrency: number,
    private readonly work: (key: string, item: A, finish: (result: PassResult) => void) => void,
    private readonly chance: Chance = NO_CHANCE,
  ) {}

  add(key: string, item: A): void {
    if (this.closed) return
    if (this.running.has(key)) return void this.running.set(key, item)
    this.waiting.set(key, item)
    this.schedule()
  }

  /** Keys that are queued or running. Those that wait for a timer do not count. */
  depth(): number {
    return this.waiting.size + this.running.size
  }

  /** Lets the running keys finish, and starts no others. */
  close(): void {
    this.closed = true
    this.waiting.clear()
  }

  private schedule(): void {
    if (this.scheduled || this.waiting.size === 0 || this.running.size >= this.concurrency) return
    this.scheduled = true
    this.clock.after(BATCH_MS, () => {
      // Only keys that wait now: one that requeues itself must let time pass.
      let due = this.waiting.size
      for (const [key, item] of this.waiting) {
        if (due-- === 0 || this.running.size >= this.concurrency) break
        this.run(key, item)
      }
      this.scheduled = false
      this.schedule()
    })
  }

  private run(key: string, item: A): void {
    this.waiting.delete(key)
    this.running.set(key, undefined)
    this.delayed.get(key)?.()
    this.delayed.delete(key)
    this.work(key, item, ({ backOff, afterMs }) => {
      const again = this.running.get(key)
      this.running.delete(key)
      if (this.closed) return
      const failures = backOff ? (this.failures.get(key) ?? 0) + 1 : 0
      if (backOff) this.failures.set(key, failures)
      else this.failures.delete(key)
      // Most first failures are lost races, so they cost no wait.
      const waitMs = backOff ? jittered(backoffMs(failures - 1, BACKOFF_BASE_MS), this.chance) : Infinity
      const delayMs = Math.min(afterMs, waitMs)
      if (again !== undefined || delayMs <= 0) this.waiting.set(key, again ?? item)
      else if (delayMs < Infinity)
        this.delayed.set(
          key,
          this.clock.after(delayMs, () => this.add(key, item)),
        )
      this.schedule()
    })
  }
}
