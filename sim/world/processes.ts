import type { Host } from '../../core/runtime/host.js'
import type { Input } from '../../core/runtime/runtime.js'
import type { Statistics } from '../../core/runtime/io/statistics.js'
import type { Clock } from '../../core/runtime/io/transport.js'
import type { ApiRequest } from '../../core/programs/wire.js'
import type { Fuse } from '../faults/fault.js'
import { isCountedWrite } from './counted-writes.js'

/** Longer than any simulated message takes: a process's last requests land before its successor reads. */
const RESTART_MS = 100

/** The processes that run the listed controllers, and their crashes. */
export class Processes {
  requestsSent = 0
  restarting = false
  private hosts: readonly Host[] = []
  private crashes: { writesLeft: number; readonly fuse: Fuse }[] = []

  constructor(
    private readonly count: number,
    private readonly clock: Clock,
    private readonly launch: () => Host,
    private readonly onCrash: () => void,
  ) {}

  start(): void {
    if (this.hosts.length === 0) this.hosts = Array.from({ length: this.count }, () => this.launch())
  }

  feed(input: Input): void {
    for (const host of this.hosts) host.feed(input)
  }

  /** Of the leader. */
  statistics(): Statistics | undefined {
    return this.hosts.find((host) => host.leads())?.statistics()
  }

  lackLeader(): boolean {
    return this.hosts.length > 1 && !this.hosts.some((host) => host.leads())
  }

  crashAfter(writes: number): Fuse {
    const fuse = { fired: writes === 0 }
    if (fuse.fired) this.crash()
    else this.crashes.push({ writesLeft: writes, fuse })
    return fuse
  }

  cancelCrashes(): void {
    this.crashes = []
  }

  noteSent(request: ApiRequest): void {
    this.requestsSent++
    if (this.crashes.length === 0 || !isCountedWrite(request)) return
    for (const crash of this.crashes) crash.fuse.fired = --crash.writesLeft === 0
    if (!this.crashes.some(({ fuse }) => fuse.fired)) return
    this.crashes = this.crashes.filter(({ fuse }) => !fuse.fired)
    this.crash()
  }

  private crash(): void {
    if (this.hosts.length === 0) return
    for (const host of this.hosts) host.kill()
    this.hosts = []
    this.restarting = true
    this.onCrash()
    this.clock.after(RESTART_MS, () => {
      this.restarting = false
      this.start()
    })
  }
}
