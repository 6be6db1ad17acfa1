import { isBackground } from '../world/counted-writes.js'
import type { Operator, Seat } from '../world/operator.js'
import type { Simulation } from '../world/simulation.js'
import type { Pace } from '../world/stage.js'
import { OutsideProcess } from './outside-process.js'
import type { Program, Reporter, Timing } from './program.js'

const FIRST_RESTART_MS = 100
const MAX_RESTART_MS = 2_000
const AFTERTHOUGHT_SHARE = 0.2

/** Keeps a program running in a simulation, as a Deployment would, and knows how long to wait for it. */
export class OutsideOperator implements Operator, Pace {
  readonly pace: Pace = this
  readonly quietMs: number
  readonly busyLimitMs: number
  private readonly living = new Set<OutsideProcess>()
  private usesLease = false
  /** The deaths since a process was last idle, and how the last came about. */
  private deaths: { readonly count: number; readonly how: string } | undefined
  /** When somebody else last changed an object. */
  private changedMs = 0
  private gaveUpMs = 0
  private isDismissed = false

  /** It joins the simulation at once, and starts when the stage does. */
  constructor(
    private readonly simulation: Simulation,
    private readonly timing: Timing,
    private readonly start: (reporter: Reporter) => Program,
    readonly instances: number = 1,
  ) {
    const { stage, clusters } = simulation
    this.quietMs = timing.quietMs
    this.busyLimitMs = timing.busyLimitMs
    stage.admitOperator(this, clusters.transport('controllers', 'instant'))
    clusters.observe(({ actor, request, writes }) => {
      if (actor === 'controllers' || writes.length === 0 || isBackground(request)) return
      this.changedMs = clusters.clock.now()
      for (const { activity } of this.living) activity.changed()
    })
  }

  launch(seat: Seat): OutsideProcess {
    const { clusters } = this.simulation
    const process: OutsideProcess = new OutsideProcess(seat, {
      clock: clusters.clock,
      timing: this.timing,
      start: (reporter) => (this.isDismissed ? { kill() {}, probe() {} } : this.start(reporter)),
      leads: (asking) => this.leads(asking),
      ended: (how, excuse) => this.replace(process, seat, how, excuse),
      killed: (dead) => {
        this.living.delete(dead)
        // Its successor need not wait for them to expire.
        for (const release of dead.tenure.releases()) clusters.transport('system').send(...release, () => {})
      },
    })
    this.living.add(process)
    return process
  }

  /** Kills its processes for good. */
  dismiss(): void {
    this.isDismissed = true
    for (const process of this.living) process.kill()
  }

  hopeMs(waitedMs: number): number {
    const nowMs = this.simulation.clusters.clock.now()
    const { patienceMs, busyLimitMs } = this.timing
    let lastMs = this.simulation.stage.idle() ? this.changedMs : nowMs
    let backoffMs = 0
    for (const { activity, mishaps = { firstMs: 0, lastMs: 0 } } of this.living) {
      lastMs = Math.max(lastMs, activity.workedMs, mishaps.lastMs)
      backoffMs = Math.max(backoffMs, Math.min(2 * (mishaps.lastMs - mishaps.firstMs), busyLimitMs))
    }
    // A silence that has been waited out once is not waited out again.
    if (this.gaveUpMs > lastMs) return AFTERTHOUGHT_SHARE * patienceMs - waitedMs
    const leftMs = backoffMs + patienceMs - Math.min(nowMs - lastMs, waitedMs)
    if (leftMs <= 0) this.gaveUpMs = nowMs
    return Math.min(leftMs, backoffMs + 2 * busyLimitMs - waitedMs)
  }

  isStarting(): boolean {
    const underWay = [...this.living].filter(({ activity, mishaps }) => activity.hasStarted || mishaps)
    return underWay.length < this.instances
  }

  diagnosis(): string | undefined {
    const living = [...this.living]
    if (this.deaths && this.deaths.count > 2 && !living.some(({ activity }) => activity.hasRested))
      return `the operator keeps ending. The last of ${this.deaths.count} times, it ${this.deaths.how}`
    return living.map(({ activity }) => activity.diagnosis()).find(Boolean)
  }

  /** Without an election, each leads. With one, the last to write a Lease does. */
  private leads({ tenure: { renewedMs } }: OutsideProcess): boolean {
    const renewals = [...this.living].flatMap(({ tenure }) => tenure.renewedMs ?? [])
    this.usesLease ||= renewals.length > 0 || [...this.living].some(({ tenure }) => tenure.isStandingBy)
    return !this.usesLease || renewedMs === Math.max(...renewals)
  }

  private replace(process: OutsideProcess, seat: Seat, how: string, excuse: string | undefined): void {
    const count = process.activity.hasRested ? 1 : (this.deaths?.count ?? 0) + 1
    this.deaths = { count, how }
    seat.log({
      controller: 'operator',
      ...(excuse
        ? { level: 'warn', message: `it ${how}, and is started again, since ${excuse}` }
        : { level: 'error', message: `it ${how}`, stack: '' }),
    })
    seat.restart(Math.min(FIRST_RESTART_MS * 2 ** (count - 1), MAX_RESTART_MS))
  }
}
