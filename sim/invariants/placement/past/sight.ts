import { succeeded } from '../../../../core/programs/wire.js'
import type { Fault } from '../../../faults/fault.js'
import type { Served } from '../../../world/served.js'
import type { Happening } from '../../../world/stage.js'
import type { Inspection } from '../../invariant.js'

/** Longer than a request takes to time out and to be tried again. Troubles that lie closer are one. */
export const RECOVERY_MS = 150_000
/** Longer than a change takes to reach a cache without a fault. */
const MOMENT_MS = 1_000

/** What `Sight` reads of a chronicle. */
interface Observer {
  readonly fleet: Inspection
  readonly troubledAtMs: ReadonlyMap<string, number>
  readonly restartedAtMs: number
  actingSinceMs(): number
}

interface Trouble {
  readonly fromMs: number
  toMs: number
}

const hitsWatches = (fault: Fault): boolean =>
  (fault.type === 'failRequests' || fault.type === 'delayRequests') && (fault.verb ?? 'watch') === 'watch'

/** How far behind the controllers' caches may be, from the faults that were really injected. */
export class Sight {
  /** When the hub last kept the FleetMembers from the controllers, who then take no member to be cordoned. */
  deniedAtMs: number = -Infinity
  /** When the hub's server, and no cache, last told them of the FleetMembers. */
  toldAtMs: number = -Infinity
  private readonly troubles = new Map<string, Trouble[]>()
  private readonly lags = new Map<string, number>()
  private readonly cutAtMs = new Map<string, number>()
  private readonly flakyWatches = new Set<string>()
  private pauseMs = 0
  private disturbedAtMs = -Infinity
  private faultsSeen = 0

  constructor(private readonly observer: Observer) {}

  note(happening: Happening): void {
    const { fleet, troubledAtMs } = this.observer
    this.catchUp()
    if (happening.actor !== 'controllers' || (happening.type !== 'request' && happening.type !== 'watch'))
      return
    const { cluster, request } = happening
    // A watch that fails shows only in being opened again.
    const isTroubled =
      happening.type === 'watch' ? this.flakyWatches.has(cluster) : troubledAtMs.get(cluster) === fleet.now()
    if (isTroubled) this.noteTrouble(cluster, fleet.now())
    if (
      request.kind === 'FleetMember' &&
      (happening.type === 'watch' ? isTroubled : happening.response.status === 403)
    )
      this.deniedAtMs = fleet.now()
  }

  noteRead({ actor, request, response }: Served): void {
    const isLive = request.verb === 'list' && !request.resourceVersion && succeeded(response)
    if (actor === 'controllers' && request.kind === 'FleetMember' && isLive)
      this.toldAtMs = this.observer.fleet.now()
  }

  /** The time of the oldest state of a cluster that the controllers may be acting on, now or at that time. */
  sinceMs(cluster: string, atMs: number = this.observer.actingSinceMs()): number {
    const lagMs = this.lagMs(cluster)
    const sinceMs = atMs - lagMs
    const trouble = this.troubles.get(cluster)?.find(({ toMs }) => toMs + RECOVERY_MS >= sinceMs)
    return Math.min(sinceMs, (trouble?.fromMs ?? Infinity) - lagMs)
  }

  /** How long a state of the cluster must last to be seen for certain, if nothing else goes wrong. */
  lagMs(cluster: string): number {
    this.catchUp()
    return (this.lags.get(cluster) ?? 0) + this.pauseMs + MOMENT_MS
  }

  /** Whether the controllers have run and met no trouble since then. One slow cluster holds up a whole pass. */
  isUndisturbedSince(sinceMs: number): boolean {
    this.catchUp()
    const slowestMs = Math.max(this.pauseMs, ...this.lags.values())
    // Without a fault, the only start has been the first.
    const restartedAtMs = this.faultsSeen > 0 ? this.observer.restartedAtMs : -Infinity
    return Math.max(this.disturbedAtMs, restartedAtMs) + RECOVERY_MS + slowestMs < sinceMs
  }

  /** When a cluster first gave trouble, in the last run of troubles that reaches into the time since then. */
  troubledFromMs(cluster: string, sinceMs: number): number {
    this.catchUp()
    const trouble = this.troubles.get(cluster)?.find(({ toMs }) => toMs + RECOVERY_MS >= sinceMs)
    return trouble?.fromMs ?? Infinity
  }

  /** How long the controllers may have been without a cluster at most, in one run of troubles since then. */
  longestOutageMs(cluster: string, sinceMs: number): number {
    this.catchUp()
    const { observer } = this
    const lengths = (this.troubles.get(cluster) ?? []).map(({ fromMs, toMs }) => {
      const endMs = toMs + RECOVERY_MS
      if (endMs >= observer.actingSinceMs()) return observer.fleet.now() - fromMs
      return endMs >= sinceMs ? endMs - fromMs : 0
    })
    return Math.max(0, ...lengths)
  }

  /** For how long a member has been cut off. */
  cutOffMs(cluster: string): number {
    const { fleet } = this.observer
    const isCutOff =
      this.cutAtMs.has(cluster) && fleet.clusters().some((x) => x.name === cluster && !x.reachable)
    return isCutOff ? fleet.now() - (this.cutAtMs.get(cluster) ?? 0) : 0
  }

  private catchUp(): void {
    const { faults, cutOffAtMs, secondNameAtMs } = this.observer.fleet
    for (; this.faultsSeen < faults.length; this.faultsSeen++) {
      const { fault, atMs } = faults[this.faultsSeen] as (typeof faults)[number]
      if (fault.type === 'pause') this.pauseMs += fault.durationMs
      if (!('cluster' in fault) || fault.type === 'heal' || fault.type === 'mutate') continue
      const { cluster } = fault
      if ('durationMs' in fault) {
        // A stale list is that old when it is read, and the watch that follows it is as late again.
        const times = 'times' in fault ? fault.times : fault.type === 'staleReads' ? 2 : 1
        const delayMs = fault.durationMs * times
        this.lags.set(cluster, (this.lags.get(cluster) ?? 0) + delayMs)
      } else this.noteTrouble(cluster, atMs)
      if (hitsWatches(fault)) this.flakyWatches.add(cluster)
      if (fault.type === 'partition') this.cutAtMs.set(cluster, atMs)
    }
    // No failed request shows that a partition lasts if only probes meet it, or if the address leads to another cluster.
    for (const cluster of this.cutAtMs.keys()) {
      const last = this.troubles.get(cluster)?.at(-1)
      if (last) last.toMs = Math.max(last.toMs, cutOffAtMs(cluster), secondNameAtMs(cluster))
    }
  }

  private noteTrouble(cluster: string, atMs: number): void {
    const troubles = this.troubles.get(cluster) ?? []
    const last = troubles.at(-1)
    if (last && atMs - last.toMs <= RECOVERY_MS) last.toMs = atMs
    else this.troubles.set(cluster, [...troubles.slice(-20), { fromMs: atMs, toMs: atMs }])
    this.disturbedAtMs = atMs
  }
}
