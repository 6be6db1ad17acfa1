import type { Kind } from '../../core/objects/object.js'
import { Timers } from '../../core/runtime/io/timers.js'
import type { Cancel, Transport } from '../../core/runtime/io/transport.js'
import type { ApiRequest, ApiResponse, WatchEvent, WatchRequest } from '../../core/programs/wire.js'
import type { ApiServer, StoredChange, Random, ServerSettings } from '../apiserver/contract/api-server.js'
import type { AccessOptions, Identity } from '../apiserver/contract/identity.js'
import { createApiServer } from '../apiserver/server.js'
import type { Served, Signed } from './served.js'
import type { Backend } from './backend.js'
import { storedPlacementCrds } from './first-definitions.js'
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

interface Site {
  readonly server: ApiServer
  readonly lull: Lull
  /** As which the listed controllers act. */
  account: Identity | undefined
}

const identityOf = (actor: Actor, { account }: Site, request: object): Identity | undefined =>
  actor === 'controllers' ? ((request as Signed).identity ?? account) : undefined

/** In-memory API servers behind a network whose delays, and so its order of delivery, come from a seed. */
export class SimulatedClusters implements Backend {
  readonly clock: Timers
  readonly pollMs: number = Infinity
  private readonly sites = new Map<string, Site>()
  private readonly random: Random
  private readonly listeners: ((served: Served) => void)[] = []
  /** Of the request that is being served, if anyone listens. */
  private changes: StoredChange[] | undefined
  private underWay = 0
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
    const known = this.sites.get(cluster)
    if (known) return void (known.account = account)
    const random = seededRandom(this.seed, `cluster ${cluster}`)
    // Neighbours get different ranges, so a cluster IP that is copied by mistake is refused.
    const { serviceCIDR = `10.${96 + (this.sites.size % 128)}.0.0/16` } = this.settings
    const clusterUid = this.newClusterUid?.()
    const server = createApiServer({
      ...this.settings,
      access: this.accessFor(cluster, account),
      now: () => this.backdatedMs ?? this.clock.now(),
      random,
      serviceCIDR,
      clusterUid,
    })
    server.observe((change) => this.changes?.push(change))
    const backdate = (request: ApiRequest, atMs: number): void => {
      this.backdatedMs = atMs
      server.handle(request)
      this.backdatedMs = undefined
    }
    const lull = new Lull(cluster, this.lullTerms, this.clock, server, backdate)
    this.sites.set(cluster, { server, lull, account })
  }

  /** For a run in which nothing reads a node's Lease straight from `server`, or needs `observe` to tell of it. */
  allowLulls(hear?: LullTerms['hear']): void {
    Object.assign(this.lullTerms, { isAllowed: true, hear })
  }

  restOf(cluster: string): Lull | undefined {
    return this.sites.get(cluster)?.lull
  }

  installPlacementCrds(cluster: string): void {
    for (const definition of storedPlacementCrds(this.clock.now())) this.server(cluster).restore(definition)
  }

  versionOf(cluster: string): string {
    return this.server(cluster).resourceVersion()
  }

  waitsUntil(timeMs: number): void {
    this.lullTerms.untilMs = timeMs
  }

  server(cluster: string): ApiServer {
    return this.siteOf(cluster).server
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

  private accessFor(cluster: string, account: Identity | undefined): AccessOptions {
    const { access, collect = true, grantAndNote } = this.settings
    const waives: AccessOptions['waives'] = (identity, asked) => {
      if (identity !== this.siteOf(cluster).account) return false
      grantAndNote?.(cluster, asked)
      return true
    }
    const defaultRoles = access?.defaultRoles || account !== undefined
    return { ...access, defaultRoles, startsAggregated: collect, ...(grantAndNote && { waives }) }
  }

  private siteOf(cluster: string): Site {
    const site = this.sites.get(cluster)
    if (!site) throw new RangeError(`there is no cluster named ${JSON.stringify(cluster)}`)
    return site
  }

  private serve(
    actor: Actor,
    cluster: string,
    request: ApiRequest,
    answer: (response: ApiResponse) => void,
  ): void {
    const site = this.siteOf(cluster)
    site.lull.note(actor, request)
    const identity = identityOf(actor, site, request)
    if (this.listeners.length === 0) return void site.server.submit(request, answer, identity)
    const changes: StoredChange[] = (this.changes = [])
    site.server.submit(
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
      const site = this.siteOf(cluster)
      closed = site.lull.noteWatch(actor, request)
      close = site.server.watch(request, hear, identityOf(actor, site, request))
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
      for (const { lull } of this.sites.values()) lull.maintain()
      this.maintainLater()
    })
  }
}
