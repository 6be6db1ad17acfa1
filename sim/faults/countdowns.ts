import type { Fuse, Repeats } from './fault.js'

/** Faults that each hit a number of the things that match them. The first that was armed comes first. */
export class Countdowns<A extends Repeats> {
  private armed: { readonly fault: A; readonly fuse: Fuse; toSkip: number; left: number }[] = []

  arm(fault: A): Fuse {
    const fuse = { fired: false }
    this.armed.push({ fault, fuse, toSkip: fault.skip ?? 0, left: fault.times })
    return fuse
  }

  clear(): void {
    this.armed = []
  }

  take(matches: (fault: A) => boolean): A | undefined {
    if (this.armed.length === 0) return undefined
    const matching = this.armed.filter(({ fault }) => matches(fault))
    const due = matching.find(({ toSkip }) => toSkip === 0)
    for (const each of matching) if (each.toSkip > 0) each.toSkip--
    if (!due) return undefined
    due.fuse.fired = true
    if (--due.left === 0) this.armed = this.armed.filter((each) => each !== due)
    return due.fault
  }
}
