import type { Timers } from '../../../core/runtime/io/timers.js'
import type { Cancel } from '../../../core/runtime/io/transport.js'
import type { Pause, Play } from '../../../sim/world/stage.js'

/** A controller that never rests must still leave turns for requests and signals. */
const MAX_TIMERS_A_TURN = 1000
const MAX_SLEEP_MS = 60_000

const closed = (): Error => new Error('the fleet has been closed')

/** Keeps a virtual clock at the real time, firing its timers as they come due. */
export class RealTime {
  private alarm: NodeJS.Timeout | undefined
  private alarmMs = Infinity
  private isStopped = false
  private isCatchingUp = false
  /** Each goes on with its play if it can. Given a reason, it gives up. */
  private readonly players = new Set<(reason?: Error) => void>()

  constructor(
    private readonly clock: Timers,
    private readonly report: (thrown: unknown) => void,
  ) {
    this.setAlarm()
  }

  /** Runs an action at the present time, with the timers that it sets for now, and wakes up for the others. */
  run<A>(action: () => A): A {
    this.catchUp()
    try {
      return action()
    } finally {
      this.catchUp()
      this.setAlarm()
    }
  }

  /** Runs an action once the sockets have been read: after a long turn, timers come before what waits there. */
  afterInput(action: () => void): void {
    setImmediate(() => setImmediate(() => this.isStopped || this.run(action)))
  }

  /** Plays to the end. As in virtual time, a step follows on the very request or timer that it waits for. */
  play<A>(play: Play<A>, signal?: AbortSignal): Promise<A> {
    return new Promise((resolve, reject) => {
      let pause: Pause | undefined
      let cancelDeadline: Cancel | undefined
      const abort = (): void => player(signal?.reason as Error)
      const finish = (): void => {
        cancelDeadline?.()
        this.players.delete(player)
        signal?.removeEventListener('abort', abort)
      }
      const player = (reason?: Error): void => {
        try {
          if (reason !== undefined) throw reason
          while (!pause || pause.until() || this.clock.now() >= pause.deadlineMs) {
            const next = play.next()
            if (next.done) return resolve((finish(), next.value))
            pause = next.value
            cancelDeadline?.()
            cancelDeadline = this.clock.after(pause.deadlineMs - this.clock.now(), () => undefined)
          }
        } catch (thrown) {
          finish()
          reject(thrown as Error)
        }
      }
      if (this.isStopped) return reject(closed())
      signal?.throwIfAborted()
      signal?.addEventListener('abort', abort)
      this.run(() => this.players.add(player))
    })
  }

  /** Lets a play wait for a promise. */
  *waitFor(promise: Promise<unknown>): Play<void> {
    let outcome: PromiseSettledResult<unknown> | undefined
    void Promise.allSettled([promise]).then(([settled]) => this.run(() => (outcome = settled)))
    while (!outcome) yield { until: () => outcome !== undefined, deadlineMs: Infinity }
    if (outcome.status === 'rejected') throw outcome.reason
  }

  stop(): void {
    this.isStopped = true
    clearTimeout(this.alarm)
    for (const player of this.players) player(closed())
  }

  private catchUp(): void {
    if (this.isCatchingUp || this.isStopped) return
    this.isCatchingUp = true
    const nowMs = Math.max(Date.now(), this.clock.now())
    for (let fired = 0; fired < MAX_TIMERS_A_TURN; fired++) {
      for (const player of this.players) player()
      try {
        if (!this.clock.fireNext(nowMs)) break
      } catch (thrown) {
        this.report(thrown)
      }
    }
    this.clock.advanceTo(nowMs)
    this.isCatchingUp = false
  }

  private setAlarm(): void {
    const dueMs = this.clock.nextDueMs()
    if (this.isStopped || dueMs >= this.alarmMs) return
    clearTimeout(this.alarm)
    this.alarmMs = dueMs
    const ring = (): void => {
      this.alarmMs = Infinity
      this.catchUp()
      this.setAlarm()
    }
    this.alarm = setTimeout(ring, Math.min(MAX_SLEEP_MS, Math.max(0, dueMs - Date.now())))
  }
}
