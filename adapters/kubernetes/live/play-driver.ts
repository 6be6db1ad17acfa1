import type { Cancel, Clock } from '../../../core/runtime/io/transport.js'
import type { Pause, Play } from '../../../sim/world/stage.js'
import { realClock } from '../real-clock.js'

/**
 * Drives a play in real time. What arrives for the controllers waits its turn and is held while the
 * user awaits an answer, so that, as on the simulator, they run only when a step lets time pass.
 */
export class PlayDriver {
  readonly clock: Clock = {
    now: () => realClock.now(),
    after: (delayMs, action) => this.after(delayMs, action),
  }
  private readonly timers = new Set<Cancel>()
  private readonly answers: (() => void)[] = []
  private readonly arrivals: (() => void)[] = []
  private next = 0
  private asking = 0
  private closed = false
  private resume: (() => void) | undefined

  post(action: () => void): void {
    if (this.closed) return
    this.arrivals.push(action)
    this.resume?.()
  }

  /** Holds all else back until the promise, which must not reject, is fulfilled. */
  holdFor<A>(promise: Promise<A>, use: (value: A) => void): void {
    this.asking++
    void promise.then((value) => {
      this.answers.push(() => {
        this.asking--
        use(value)
      })
      this.resume?.()
    })
  }

  /** Rejects with the signal's reason once it is aborted. */
  async run<A>(play: Play<A>, signal?: AbortSignal): Promise<A> {
    const interrupt = (): void => this.resume?.()
    signal?.addEventListener('abort', interrupt)
    try {
      for (;;) {
        signal?.throwIfAborted()
        const step = play.next()
        if (step.done) return step.value
        await this.pass(step.value, signal)
      }
    } finally {
      signal?.removeEventListener('abort', interrupt)
    }
  }

  /** Leaves no timer that would keep the process alive. */
  close(): void {
    this.closed = true
    for (const cancel of this.timers) cancel()
    this.timers.clear()
  }

  private async pass({ until, deadlineMs }: Pause, signal: AbortSignal | undefined): Promise<void> {
    while (!signal?.aborted && !until() && realClock.now() < deadlineMs) {
      const action = this.answers.shift() ?? this.takeArrival()
      if (action) action()
      else await this.sleep(deadlineMs)
    }
  }

  private takeArrival(): (() => void) | undefined {
    if (this.asking > 0 || this.next === this.arrivals.length) return undefined
    const action = this.arrivals[this.next++]
    if (this.next * 2 >= this.arrivals.length) this.next -= this.arrivals.splice(0, this.next).length
    return action
  }

  private sleep(deadlineMs: number): Promise<void> {
    return new Promise((resolve) => {
      const cancel = realClock.after(deadlineMs - realClock.now(), resolve)
      this.resume = () => {
        cancel()
        resolve()
      }
    })
  }

  private after(delayMs: number, action: () => void): Cancel {
    if (this.closed) return () => undefined
    const cancel = realClock.after(delayMs, () => this.post(() => this.timers.delete(cancel) && action()))
    this.timers.add(cancel)
    return () => {
      cancel()
      this.timers.delete(cancel)
    }
  }
}
