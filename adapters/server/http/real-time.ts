import type { Timers } from '../../../core/runtime/io/timers.js'

/** A controller that never rests must still leave turns for requests and signals. */
const MAX_TIMERS_A_TURN = 1000
const MAX_SLEEP_MS = 60_000

/** Keeps a virtual clock at the real time, firing its timers as they come due. */
export class RealTime {
  private alarm: NodeJS.Timeout | undefined
  private alarmMs = Infinity
  private isStopped = false

  constructor(
    private readonly clock: Timers,
    private readonly report: (thrown: unknown) => void,
  ) {
    this.setAlarm()
  }

  /** Runs an action at the present time, and wakes up for the timers that it sets. */
  run<A>(action: () => A): A {
    this.catchUp()
    try {
      return action()
    } finally {
      this.setAlarm()
    }
  }

  stop(): void {
    this.isStopped = true
    clearTimeout(this.alarm)
  }

  private catchUp(): void {
    const nowMs = Date.now()
    for (let fired = 0; fired < MAX_TIMERS_A_TURN; fired++) {
      try {
        if (!this.clock.fireNext(nowMs)) break
      } catch (thrown) {
        this.report(thrown)
      }
    }
    this.clock.advanceTo(nowMs)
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
