import type { Cancel, Clock } from '../../core/runtime/io/transport.js'

/** Passes items on late but in order, even when the delay changes between them. */
export class DelayLine<A> {
  private readonly held: { readonly item: A; dueMs: number }[] = []
  private head = 0
  private cancelTimer: Cancel | undefined

  constructor(
    private readonly clock: Clock,
    private readonly deliver: (item: A) => void,
  ) {}

  push(item: A, delayMs: number): void {
    if (delayMs === 0 && this.head === this.held.length) return this.deliver(item)
    this.held.push({ item, dueMs: this.clock.now() + delayMs })
    this.schedule()
  }

  /** Makes all that it holds due now. */
  hurry(): void {
    for (const each of this.held) each.dueMs = 0
    this.cancelTimer?.()
    this.cancelTimer = undefined
    this.schedule()
  }

  /** Gives up what it holds, undelivered. */
  take(): A[] {
    this.cancelTimer?.()
    this.cancelTimer = undefined
    const items = this.held.splice(0).slice(this.head)
    this.head = 0
    return items.map(({ item }) => item)
  }

  private schedule(): void {
    const next = this.held[this.head]
    if (!next || this.cancelTimer) return
    this.cancelTimer = this.clock.after(next.dueMs - this.clock.now(), () => {
      this.cancelTimer = undefined
      // Dropping the delivered half at once keeps a long line linear.
      if (++this.head * 2 >= this.held.length) this.head -= this.held.splice(0, this.head).length
      this.schedule()
      this.deliver(next.item)
    })
  }
}
