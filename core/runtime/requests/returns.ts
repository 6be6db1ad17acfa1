import type { Cancel, Clock } from '../io/transport.js'

const LONG_OUTAGE_MS = 60_000
const GATHER_MS = 1_000

interface Absentee {
  probeNow(): void
}

/**
 * Lets clusters that are back from a long outage return together. They often shared its cause, and the
 * first to be probed would otherwise be given the work of all the others.
 */
export class Returns {
  private readonly lostAtMs = new Map<Absentee, number>()
  private readonly gathered: (() => void)[] = []
  private cancelWait: Cancel | undefined

  constructor(private readonly clock: Clock) {}

  lost(absentee: Absentee): void {
    this.lostAtMs.set(absentee, this.clock.now())
  }

  found(absentee: Absentee, welcome: () => void): void {
    const wasLong = this.clock.now() - (this.lostAtMs.get(absentee) ?? Infinity) >= LONG_OUTAGE_MS
    if (wasLong) this.gathered.push(welcome)
    this.forget(absentee)
    if (!wasLong) return welcome()
    if (this.cancelWait || this.lostAtMs.size === 0) return
    this.cancelWait = this.clock.after(GATHER_MS, () => this.welcomeAll())
    for (const other of this.lostAtMs.keys()) other.probeNow()
  }

  forget(absentee: Absentee): void {
    this.lostAtMs.delete(absentee)
    if (this.lostAtMs.size === 0) this.welcomeAll()
  }

  private welcomeAll(): void {
    this.cancelWait?.()
    this.cancelWait = undefined
    for (const welcome of this.gathered.splice(0)) welcome()
  }
}
