import { formatDuration } from '../../core/objects/text/terminal.js'
import { describeRequest } from '../../core/programs/request-error.js'
import {
  type ApiRequest,
  type ApiResponse,
  succeeded,
  type WatchEvent,
  type WatchRequest,
} from '../../core/programs/wire.js'
import type { Cancel, Clock } from '../../core/runtime/io/transport.js'
import { isBackground } from '../world/counted-writes.js'
import type { Program, Timing } from './program.js'
import { addressOf, outcomeOf, Routine } from './routine.js'

const MAX_ROUND = 10_000

/** Works out from a process's traffic whether it is busy. */
export class Activity {
  isBusy = false
  /** It has opened a watch or been idle, so its start is over. */
  hasStarted = false
  hasRested = false
  hasConnected = false
  workedMs: number
  private busySinceMs: number
  private lastWork: string | undefined
  private readonly routine = new Routine()
  private watches = 0
  /** What it has asked since the last change. One that watches nothing has seen it all when it asks again. */
  private readonly round = new Set<string>()
  private hasGoneRound = false
  private cancelTimer: Cancel | undefined
  private isOver = false

  constructor(
    private readonly clock: Clock,
    private readonly timing: Timing,
    private readonly process: Pick<Program, 'probe'> & {
      /** Whether silence may be all that there is to expect of it. */
      mayBeSilent(): boolean
      busyChanged(busy: boolean): void
    },
  ) {
    this.workedMs = this.busySinceMs = clock.now()
  }

  answered(cluster: string, request: ApiRequest, response: ApiResponse): void {
    this.hasConnected = true
    if (isBackground(request)) return
    const address = addressOf(cluster, request)
    if (request.verb !== 'discover' || !succeeded(response)) this.asked(address)
    if (!this.routine.isNews(address, outcomeOf(response))) return
    this.lastWork = `${describeRequest(request)} in ${cluster}`
    this.stir()
  }

  /** Takes a watch as it opens, and gives what takes its events and, with none, its closing. */
  watching(cluster: string, request: WatchRequest): (event?: WatchEvent) => void {
    this.hasConnected = this.hasStarted = true
    if (isBackground(request)) return () => undefined
    const address = addressOf(cluster, request)
    let isOpen = true
    this.watches++
    if (this.routine.isNews(address, 'open')) this.stir()
    return (event) => {
      if (event && event.type !== 'END') return event.type === 'BOOKMARK' ? undefined : this.stir()
      if (!isOpen) return
      isOpen = false
      this.watches--
      if (!event || succeeded(event.response)) return
      const outcome = `${event.response.status} ${request.resourceVersion}`
      if (this.routine.isNews(`end of ${address}`, outcome)) this.missed()
      this.asked(address)
    }
  }

  /** Somebody else has changed an object. */
  changed(): void {
    if (this.watches === 0) this.missed()
  }

  stir(): void {
    if (this.isOver) return
    this.workedMs = this.clock.now()
    if (this.isBusy) return
    this.busySinceMs = this.workedMs
    this.setBusy(true)
    this.lookIn(this.timing.idleMs)
  }

  end(): void {
    this.isOver = true
    this.cancelTimer?.()
    this.setBusy(false)
  }

  diagnosis(): string | undefined {
    const busyMs = this.clock.now() - this.busySinceMs
    if (!this.isBusy || busyMs < this.timing.busyLimitMs / 2) return undefined
    const time = formatDuration(Math.round(busyMs / 100) * 100)
    return this.hasConnected
      ? `the operator never rests. It has been at work for ${time}, and its last request was: ${this.lastWork}`
      : `the operator never connected. It has sent no request in ${time}. Does it read KUBECONFIG, or need more patience to start?`
  }

  private missed(): void {
    this.round.clear()
    this.hasGoneRound = false
    this.stir()
  }

  private asked(address: string): void {
    this.hasGoneRound ||= this.round.has(address)
    if (this.round.size < MAX_ROUND) this.round.add(address)
  }

  private lookIn(delayMs: number): void {
    this.cancelTimer = this.clock.after(delayMs, () =>
      this.process.probe((isWorking) => this.isOver || this.judge(isWorking)),
    )
  }

  private judge(isWorking: boolean): void {
    const { idleMs, patienceMs } = this.timing
    const silentMs = this.clock.now() - this.workedMs
    if (silentMs < idleMs) return this.lookIn(idleMs - silentMs)
    const mayBeSilent = this.process.mayBeSilent()
    const isUpToDate = this.watches > 0 || this.hasGoneRound || mayBeSilent
    // Neither sign may hold it up for good: it may spin, or have nothing more to ask.
    const isDoubtful = (isWorking || !isUpToDate) && silentMs < patienceMs / 2
    if (isDoubtful || !(this.hasConnected || mayBeSilent)) return this.lookIn(idleMs)
    this.hasStarted = this.hasRested = true
    this.setBusy(false)
  }

  private setBusy(busy: boolean): void {
    this.isBusy = busy
    this.process.busyChanged(busy)
  }
}
