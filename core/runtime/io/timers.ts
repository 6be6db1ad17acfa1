import type { Cancel, Clock } from './transport.js'

interface Timer {
  readonly dueMs: number
  readonly sequence: number
  action: (() => void) | undefined
}

/** A distant timer that is set anew on every pass would otherwise pile up until it is due. */
const MIN_SWEPT_TIMERS = 64

const precedes = (a: Timer, b: Timer): boolean =>
  a.dueMs < b.dueMs || (a.dueMs === b.dueMs && a.sequence < b.sequence)

/** A clock that moves only when it is told to. Timers that are due together fire in the order set. */
export class Timers implements Clock {
  private heap: Timer[] = []
  private cancelledSinceSweep = 0
  private sequence = 0

  constructor(private nowMs: number) {}

  now(): number {
    return this.nowMs
  }

  after(delayMs: number, action: () => void): Cancel {
    const timer: Timer = { dueMs: this.nowMs + Math.max(0, delayMs), sequence: this.sequence++, action }
    let at = this.heap.length
    while (at > 0) {
      const parent = this.heap[(at - 1) >> 1]
      if (!parent || !precedes(timer, parent)) break
      this.heap[at] = parent
      at = (at - 1) >> 1
    }
    this.heap[at] = timer
    return () => this.cancel(timer)
  }

  /** How many timers it holds, cancelled ones included. */
  size(): number {
    return this.heap.length
  }

  /** Infinity when no timer is set. */
  nextDueMs(): number {
    while (this.heap[0] && !this.heap[0].action) this.pop()
    return this.heap[0]?.dueMs ?? Infinity
  }

  /** Moves to the next timer and fires it, unless it is due after the limit. */
  fireNext(limitMs: number): boolean {
    const timer = this.nextDueMs() <= limitMs ? this.pop() : undefined
    if (!timer) return false
    this.advanceTo(timer.dueMs)
    // V8 may have put the timer in the old heap, from where it would keep its action alive for long.
    const { action } = timer
    timer.action = undefined
    action?.()
    return true
  }

  /** Never goes back. */
  advanceTo(timeMs: number): void {
    if (timeMs > this.nowMs) this.nowMs = timeMs
  }

  private cancel(timer: Timer): void {
    if (!timer.action) return
    timer.action = undefined
    if (++this.cancelledSinceSweep < Math.max(MIN_SWEPT_TIMERS, this.heap.length / 2)) return
    this.cancelledSinceSweep = 0
    // A sorted list is a heap.
    this.heap = this.heap.filter(({ action }) => action).sort((a, b) => (precedes(a, b) ? -1 : 1))
  }

  private pop(): Timer | undefined {
    const { heap } = this
    const first = heap[0]
    const last = heap.pop()
    if (!last || last === first) return first
    let at = 0
    for (;;) {
      const left = heap[2 * at + 1]
      const right = heap[2 * at + 2]
      const child = left && right && precedes(right, left) ? right : left
      if (!child || !precedes(child, last)) break
      heap[at] = child
      at = 2 * at + (child === left ? 1 : 2)
    }
    heap[at] = last
    return first
  }
}
