import type { Input } from '../../core/runtime/runtime.js'
import type { Statistics } from '../../core/runtime/io/statistics.js'
import type { Cancel, Clock } from '../../core/runtime/io/transport.js'
import type { ApiRequest } from '../../core/programs/wire.js'
import { type Fuse, type Instance, JointFuse, type ProcessFault, RUN_OUT_MS } from '../faults/fault.js'
import { isCountedWrite } from './counted-writes.js'

/** Longer than any simulated message takes: a process's last requests land before its successor reads. */
const RESTART_MS = 100

/** What can crash and pause: a host of controllers, or an operator's process. */
export interface Process {
  feed(input: Input): void
  statistics(): Statistics | undefined
  leads(): boolean
  kill(): void
  freeze(): Fuse
  thaw(): void
  isFrozen(): boolean
  /** Whether anything has come for it while it is frozen. */
  holdsMessages(): boolean
}

/** One instance. A crash gives it a new process. */
interface Slot {
  readonly index: number
  host?: Process
  busy: boolean
  pause?: { readonly untilMs: number; readonly cancel: Cancel }
}

interface ArmedCrash {
  readonly counts: 'writes' | 'calls'
  readonly instance: Instance | undefined
  readonly fuse: Fuse
  left: number
}

/** The processes that run the listed controllers, with their crashes and pauses. */
export class Processes {
  requestsSent = 0
  private restarting = 0
  private readonly slots: readonly Slot[]
  private crashes: ArmedCrash[] = []

  constructor(
    count: number,
    private readonly clock: Clock,
    private readonly launch: (index: number, busyChanged: (busy: boolean) => void) => Process,
    /** Without an index, all have crashed. */
    private readonly onCrash: (index?: number) => void,
  ) {
    this.slots = Array.from({ length: count }, (_, index) => ({ index, busy: false }))
  }

  start(slots: readonly Slot[] = this.slots): void {
    for (const slot of slots) {
      slot.host ??= this.launch(slot.index, (busy) => (slot.busy = busy))
      if (slot.pause) slot.host.freeze()
    }
  }

  feed(input: Input): void {
    for (const { host } of this.slots) host?.feed(input)
  }

  /** Of the leader. */
  statistics(): Statistics | undefined {
    return this.leader()?.host?.statistics()
  }

  /** Those that a fault is aimed at: all by default, and none if nobody leads. */
  indexesOf(instance: Instance | undefined): number[] {
    return this.aimedAt(instance).map(({ index }) => index)
  }

  /** What waits for a frozen process counts, unless another one leads in its place. */
  busy(): boolean {
    if (this.restarting > 0) return true
    return this.slots.some(
      ({ host, busy }) =>
        (busy || host?.holdsMessages()) && (!host?.isFrozen() || (this.leader()?.host ?? host) === host),
    )
  }

  hasRival(index: number): boolean {
    return this.slots.some((slot) => slot.index !== index && slot.host?.leads())
  }

  lackLeader(): boolean {
    return this.slots.length > 1 && this.slots.some(({ host }) => host) && !this.leader()
  }

  inject(fault: ProcessFault): Fuse {
    const { instance } = fault
    if (fault.type === 'pause') return this.pause(this.aimedAt(instance), fault.durationMs)
    const { counts, after } = fault
    if (after === 0) return { fired: this.crash(this.aimedAt(instance)) }
    const fuse = { fired: false }
    this.crashes.push({ counts, instance, fuse, left: after })
    return fuse
  }

  /** Calls off the crashes that are armed, and ends the long pauses. */
  calm(): void {
    this.crashes = []
    for (const slot of this.slots)
      if ((slot.pause?.untilMs ?? 0) > this.clock.now() + RUN_OUT_MS) this.thaw(slot)
  }

  /** For a process that has ended by itself. */
  replace(index: number, delayMs: number): void {
    this.restart(this.aimedAt(index), delayMs)
  }

  noteSent(index: number, request: ApiRequest): void {
    this.requestsSent++
    if (this.crashes.length > 0 && isCountedWrite(request)) this.countDown('writes', index)
  }

  noteCall(index: number): void {
    this.countDown('calls', index)
  }

  private countDown(counts: ArmedCrash['counts'], index: number): void {
    for (const crash of this.crashes) {
      const isCounted =
        crash.counts === counts && (typeof crash.instance !== 'number' || crash.instance === index)
      if (isCounted) crash.fuse.fired = --crash.left === 0
    }
    const due = this.crashes.filter(({ fuse }) => fuse.fired)
    if (due.length === 0) return
    this.crashes = this.crashes.filter(({ fuse }) => !fuse.fired)
    // Whoever writes is the leader.
    this.crash(this.aimedAt(due.some(({ instance }) => instance === undefined) ? undefined : index))
  }

  private leader(): Slot | undefined {
    return this.slots.find(({ host }) => host?.leads())
  }

  private aimedAt(instance: Instance | undefined): readonly Slot[] {
    if (instance === undefined || this.slots.length === 1) return this.slots
    const slot = instance === 'leader' ? this.leader() : this.slots[instance]
    return slot ? [slot] : []
  }

  /** Whether there was an instance to hit. One that is restarting has nothing to lose. */
  private crash(slots: readonly Slot[]): boolean {
    const running = slots.filter(({ host }) => host)
    if (running.length === 0) return slots.length > 0
    this.restart(running, RESTART_MS)
    this.onCrash(slots.length < this.slots.length ? slots[0]?.index : undefined)
    return true
  }

  private restart(slots: readonly Slot[], delayMs: number): void {
    for (const slot of slots) {
      slot.host?.kill()
      slot.host = undefined
      this.thaw(slot)
    }
    this.restarting++
    this.clock.after(delayMs, () => {
      this.restarting--
      this.start(slots)
    })
  }

  private pause(slots: readonly Slot[], durationMs: number): Fuse {
    const untilMs = this.clock.now() + durationMs
    const fuses = slots.map((slot) => {
      if (untilMs > (slot.pause?.untilMs ?? -Infinity)) {
        slot.pause?.cancel()
        slot.pause = { untilMs, cancel: this.clock.after(durationMs, () => this.thaw(slot)) }
      }
      return slot.host?.freeze() ?? { fired: true }
    })
    return new JointFuse(fuses)
  }

  private thaw(slot: Slot): void {
    slot.pause?.cancel()
    slot.pause = undefined
    slot.host?.thaw()
  }
}
