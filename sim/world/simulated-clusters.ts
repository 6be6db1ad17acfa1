import type { Kind } from '../../core/objects/object.js'
import { Timers } from '../../core/runtime/io/timers.js'
import type { Cancel, Transport } from '../../core/runtime/io/transport.js'
import type { ApiRequest, ApiResponse, WatchEvent, WatchRequest } from '../../core/programs/wire.js'
import type { ApiServer, StoredChange, Random, ServerSettings } from '../apiserver/contract/api-server.js'
import type { AccessOptions, Identity } from '../apiserver/contract/identity.js'
import { createApiServer } from '../apiserver/server.js'
import type { Served, Signed } from './served.js'
import type { Backend } from './backend.js'
import { followKindsInUse, followKindsToCollect } from './kinds-in-use.js'
import { Lull, type LullTerms } from './lull.js'
import { seededRandom } from './random.js'
import type { Actor, StageOptions } from './stage.js'

const START_MS = Date.UTC(2030, 0, 1)
const MAINTENANCE_INTERVAL_MS = 60_000
const USUAL_LATENCY_MS = 4
/** A few messages take far longer, so that whole exchanges overtake them. */
const SLOW_LATENCY_MS = 30
const SLOW_SHARE = 0.05

/** In-memory API servers behind a network whose delays, and so its order of delivery, come from a seed. */
export class SimulatedClusters implements Backend {
  readonly clock: Timers
  readonly pollMs: number = Infinity
  private readonly servers = new Map<string, ApiServer>()
  private readonly accounts = new Map<string, Identity | undefined>()
  private readonly random: Random
  private readonly listeners: ((served: Served) => void)[] = []
  /** Of the request that is being served, if anyone listens. */
  private changes: StoredChange[] | undefined
  private underWay = 0
  private readonly lulls = new Map<string, Lull>()
  private readonly lullTerms: LullTerms = { isAllowed: false, untilMs: 0 }
  private backdatedMs: number | undefined

  constructor(
    private readonly seed: number,
    startMs: number = START_MS,
    private readonly newClusterUid?: () => string,
    private readonly settings: ServerSettings & Pick<StageOptions, 'collect' | 'grantAndNote'> = {},
  ) {
    this.clock = new Timers(startMs)
    this.random = seededRandom(seed, 'network')
    this.maintainLater()
  }

  open(cluster: string, account?: Identity): void {
    this.accounts.set(cluster, account)
    if (this.servers.has(cluster)) return
    const random = seededRandom(this.seed, `cluster ${cluster}`)
    // Neighbours get different ranges, so a cluster IP that is copied by mistake is refused.
    const { serviceCIDR = `10.${96 + (this.servers.size % 128)}.0.0/16` } = this.settings
    const clusterUid = this.newClusterUid?.()
    const server = createApiServer({
      ...this.settings,
      access: this.accessFor(cluster),
      now: () => this.backdatedMs ?? this.clock.now(),
      random,
      serviceCIDR,
      clusterUid,
    })
    server.observe((change) => this.changes?.push(change))
    this.servers.set(cluster, server)
    const backdate = (request: ApiRequest, atMs: number): void => {
      this.backdatedMs = atMs
      server.handle(request)
      this.backdatedMs = undefined
    }
    this.lulls.set(cluster, new Lull(cluster, this.lullTerms, this.clock, server, backdate))
  }

  /** For a run in which nothing reads a node's Lease straight from `server`, or needs `observe` to tell of it. */
  allowLulls(hear?: LullTerms['hear']): void {
    Object.assign(this.lullTerms, { isAllowed: true, hear })
  }

  restOf(cluster: string): Lull | undefined {
    return this.lulls.get(cluster)
  }

  versionOf(cluster: string): string {
    return this.server(cluster).resourceVersion()
  }

  waitsUntil(timeMs: number): void {
    this.lullTerms.untilMs = timeMs
  }

  server(cluster: string): ApiServer {
    const server = this.servers.get(cluster)
    if (!server) throw new RangeError(`there is no cluster named ${JSON.stringify(cluster)}`)
    return server
  }

  ask(cluster: string, request: ApiRequest, answer: (response: ApiResponse) => void): void {
    this.serve('user', cluster, request, answer)
  }

  quiet(): boolean {
    return this.underWay === 0
  }

  /** Hears of each request at the instant when its server answers it. */
  observe(listener: (served: Served) => void): void {
    this.listeners.push(listener)
  }

  /** `instant` is for requests that have crossed a real network. */
  transport(actor: Actor, speed?: 'instant'): Transport {
    const latencyMs = (): number => (speed ? 0 : this.latencyMs())
    return {
      send: (cluster, request, answer) =>
        this.carry(latencyMs(), () => {
          this.serve(actor, cluster, request, (response) => this.carry(latencyMs(), () => answer(response)))
        }),
      watch: (cluster, request, deliver) => this.watch(actor, cluster, request, deliver, speed),
      watchKinds: (cluster, announce) => this.watchKinds(actor, cluster, announce),
    }
  }

  private accessFor(cluster: string): AccessOptions {
    const { access, collect = true, grantAndNote } = this.settings
    const waives: AccessOptions['waives'] = (identity, asked) => {
      if (identity !== this.accounts.get(cluster)) return false
      grantAndNote?.(cluster, asked)
      return true
    }
    const defaultRoles = access?.defaultRoles || this.accounts.get(cluster) !== undefined
    return { ...access, defaultRoles, startsAggregated: collect, ...(grantAndNote && { waives }) }
  }

  private identityOf(actor: Actor, cluster: string, request: object): Identity | undefined {
    if (actor !== 'controllers') return undefined
    return (request as Signed).identity ?? this.accounts.get(cluster)
  }

  private serve(
    actor: Actor,
    cluster: string,
    request: ApiRequest,
    answer: (response: ApiResponse) => void,
  ): void {
    this.lulls.get(cluster)?.note(actor, request)
    const identity = this.identityOf(actor, cluster, request)
    if (this.listeners.length === 0) return void this.server(cluster).submit(request, answer, identity)
    const changes: StoredChange[] = (this.changes = [])
    this.server(cluster).submit(
      request,
      (response) => {
        this.changes = undefined
        const writes = changes.map(({ before, after }) => ({ cluster, actor, before, after }))
        for (const listener of this.listeners) listener({ cluster, actor, request, response, writes })
        answer(response)
      },
      identity,
    )
  }

  private watch(
    actor: Actor,
    cluster: string,
    request: WatchRequest,
    deliver: (event: WatchEvent) => void,
    speed: 'instant' | undefined,
  ): Cancel {
    let open = true
    let close: Cancel | undefined
    let closed: Cancel | undefined
    let lastArrivalMs = 0
    this.carry(speed ? 0 : this.latencyMs(), () => {
      if (!open) return
      const hear = (event: WatchEvent): void => {
        if (speed) return deliver(event)
        // One stream keeps its order.
        lastArrivalMs = Math.max(lastArrivalMs, this.clock.now() + this.latencyMs())
        this.carry(lastArrivalMs - this.clock.now(), () => open && deliver(event))
      }
      closed = this.lulls.get(cluster)?.noteWatch(actor, request)
      close = this.server(cluster).watch(request, hear, this.identityOf(actor, cluster, request))
    })
    return () => {
      if (open) closed?.()
      open = false
      close?.()
    }
  }

  private watchKinds(actor: Actor, cluster: string, announce: (kind: Kind) => void): Cancel {
    let open = true
    const close = (actor === 'system' ? followKindsToCollect : followKindsInUse)(
      this.server(cluster),
      (kind) => this.carry(0, () => open && announce(kind)),
    )
    return () => {
      open = false
      close()
    }
  }

  private latencyMs(): number {
    const limitMs = this.random() < SLOW_SHARE ? SLOW_LATENCY_MS : USUAL_LATENCY_MS
    return 1 + Math.floor(this.random() * limitMs)
  }

  private carry(delayMs: number, arrive: () => void): void {
    this.underWay++
    this.clock.after(delayMs, () => {
      this.underWay--
      arrive()
    })
  }

  private maintainLater(): void {
    this.clock.after(MAINTENANCE_INTERVAL_MS, () => {
      for (const lull of this.lulls.values()) lull.maintain()
      this.maintainLater()
    })
  }
}
