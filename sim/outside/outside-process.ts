import { groupKind } from '../../core/objects/object.js'
import {
  type ApiResponse,
  isWrite,
  NO_ANSWER,
  type WatchEvent,
  type WatchRequest,
} from '../../core/programs/wire.js'
import type { Cancel, Clock } from '../../core/runtime/io/transport.js'
import type { Fuse } from '../faults/fault.js'
import { isMishap } from '../faults/link.js'
import { isBackground } from '../world/counted-writes.js'
import type { Seat } from '../world/operator.js'
import type { Process } from '../world/processes.js'
import { Activity } from './activity.js'
import type { Program, Reporter, Timing } from './program.js'
import { Tenure } from './tenure.js'

const LEASE_KIND = 'coordination.k8s.io/Lease'

/** What a process needs of the operator that it belongs to. */
interface Supervisor {
  readonly clock: Clock
  readonly timing: Timing
  start(reporter: Reporter): Program
  leads(process: OutsideProcess): boolean
  /** `excuse` says why a sound program might have. */
  ended(how: string, excuse: string | undefined): void
  killed(process: OutsideProcess): void
}

/** One process of an operator, from its start to its death. All that is known of it comes from its traffic. */
export class OutsideProcess implements Process, Reporter {
  readonly activity: Activity
  readonly tenure: Tenure
  /** When faults first and last failed a request of its. It may back off for about as long as lies between. */
  mishaps: { readonly firstMs: number; readonly lastMs: number } | undefined
  private readonly program: Program
  private readonly watches = new Set<Cancel>()
  private pause: { readonly held: (() => void)[]; hasMessages: boolean } | undefined
  private hadBadStart = false
  private isDead = false

  constructor(
    private readonly seat: Seat,
    private readonly supervisor: Supervisor,
  ) {
    const { clock, timing } = supervisor
    this.tenure = new Tenure(clock)
    this.activity = new Activity(clock, timing, {
      probe: (answer) => this.program.probe(answer),
      mayBeSilent: () => this.program.isAnybody === true || this.tenure.isStandingBy,
      busyChanged: (busy) => seat.busyChanged(busy),
    })
    this.program = supervisor.start(this)
    this.activity.stir()
  }

  readonly send: Reporter['send'] = (cluster, request, answer) => {
    this.whenAwake(true, () => {
      const isLease = request.verb !== 'discover' && groupKind(request) === LEASE_KIND
      const noteLease = isLease ? this.tenure.follow(cluster, request) : undefined
      this.seat.transport.send(cluster, request, (response) =>
        this.whenAwake(true, () => {
          noteLease?.(response)
          this.noteOutcome(response, isWrite(request))
          this.activity.answered(cluster, request, response)
          answer(response)
        }),
      )
    })
  }

  watch(cluster: string, request: WatchRequest, deliver: (event: WatchEvent) => void): Cancel {
    let cancelSource: Cancel | undefined
    const note = this.activity.watching(cluster, request)
    const cancel = (): void => {
      this.watches.delete(cancel)
      cancelSource?.()
      note()
    }
    const pass = (event: WatchEvent): void =>
      this.whenAwake(event.type !== 'BOOKMARK' && !isBackground(request), () => {
        if (!this.watches.has(cancel)) return
        if (event.type === 'END') this.noteOutcome(event.response, false)
        note(event)
        deliver(event)
      })
    this.watches.add(cancel)
    this.whenAwake(true, () => {
      if (this.watches.has(cancel)) cancelSource = this.seat.transport.watch(cluster, request, pass)
    })
    return cancel
  }

  printed(message: string): void {
    this.seat.log({ level: 'info', controller: 'operator', message, printed: true })
  }

  ended(how: string): void {
    if (this.isDead) return
    const excuse = this.tenure.isInDoubt()
      ? 'it may have lost its Lease'
      : this.hadBadStart && !this.activity.hasRested
        ? 'a fault had hit its start'
        : undefined
    this.supervisor.ended(this.activity.hasConnected ? how : `${how}, and never connected`, excuse)
  }

  feed(): void {
    this.program.fleetChanged?.()
  }

  statistics(): undefined {
    return undefined
  }

  leads(): boolean {
    return this.supervisor.leads(this)
  }

  kill(): void {
    if (this.isDead) return
    this.isDead = true
    this.program.kill()
    for (const cancel of this.watches) cancel()
    this.activity.end()
    this.supervisor.killed(this)
  }

  freeze(): Fuse {
    this.pause ??= { held: [], hasMessages: false }
    this.program.freeze?.()
    return { fired: true }
  }

  thaw(): void {
    const { pause } = this
    if (!pause) return
    this.pause = undefined
    this.tenure.noteTrouble()
    this.program.thaw?.()
    this.activity.stir()
    for (const action of pause.held) this.whenAwake(true, action)
  }

  isFrozen(): boolean {
    return this.pause !== undefined
  }

  holdsMessages(): boolean {
    return this.pause?.hasMessages ?? false
  }

  private whenAwake(isMessage: boolean, action: () => void): void {
    if (this.isDead) return
    if (!this.pause) return action()
    this.pause.held.push(action)
    this.pause.hasMessages ||= isMessage
  }

  private noteOutcome(response: ApiResponse, ofWrite: boolean): void {
    if (!isMishap(response)) return
    const lastMs = this.supervisor.clock.now()
    this.mishaps = { firstMs: this.mishaps?.firstMs ?? lastMs, lastMs }
    this.hadBadStart ||= !ofWrite || response.status === NO_ANSWER
  }
}
