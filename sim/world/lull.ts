import { NODE_LEASES } from '../../core/nodes/node.js'
import { extended } from '../../core/objects/json/fields.js'
import type { KubeObject } from '../../core/objects/object.js'
import { formatMicroTime, formatTime } from '../../core/objects/text/time.js'
import {
  type ApiRequest,
  type ApiResponse,
  isWrite,
  type ResourceRequest,
  type WatchRequest,
} from '../../core/programs/wire.js'
import type { Cancel, Clock } from '../../core/runtime/io/transport.js'
import type { ApiServer } from '../apiserver/contract/api-server.js'
import { HEARTBEAT_INTERVAL_MS, type Rest } from '../models/pods/kubelet.js'
import type { Actor } from './stage.js'

/** Longer than a server keeps history, so that no watch can resume from before the last look. */
const QUIET_MS = 7 * 60_000
/** Where no Lease has ever been watched, a wait this long need not send heartbeats for more than a minute. */
const LONG_WAIT_MS = 60 * 60_000
const BRIEF_QUIET_MS = 60_000

/** What all clusters' lulls have in common. */
export interface LullTerms {
  /** Off unless every reader of the servers goes through `Lull`. */
  isAllowed: boolean
  /** The end of the user's present wait. */
  untilMs: number
  /** Hears of each heartbeat that is not sent, as it would have been answered. */
  hear?: (cluster: string, request: ApiRequest, response: ApiResponse) => void
}

const mayShowHeartbeats = ({ kind, namespace }: { kind: string; namespace?: string }): boolean =>
  kind === NODE_LEASES.kind && (!namespace || namespace === NODE_LEASES.namespace)

const renewed = (lease: KubeObject, atMs: number): KubeObject => ({
  ...lease,
  spec: { ...(lease.spec as object), renewTime: formatMicroTime(atMs) },
})

/**
 * Spares a cluster the heartbeats that nobody sees. During a wait, once nothing else has been written and no
 * Lease read for a while, they are only counted. The last ones are stored before the next such request is
 * served, and before the wait ends.
 */
export class Lull implements Rest {
  /** By node, the last heartbeat that its kubelet sent. */
  private readonly sent = new Map<string, ResourceRequest>()
  /** By node, its Lease as `hear` last saw it. */
  private readonly resting = new Map<string, KubeObject>()
  private readonly woken = new Map<string, number>()
  private beatMs = 0
  private cancelBeat: Cancel | undefined
  private stirredMs: number
  private watches = 0
  private wasWatched = false
  private owesUpkeep = false

  constructor(
    private readonly cluster: string,
    private readonly terms: LullTerms,
    private readonly clock: Clock,
    private readonly server: ApiServer,
    /** Serves a request as if it had come at that time. */
    private readonly backdate: (request: ApiRequest, atMs: number) => void,
  ) {
    this.stirredMs = clock.now()
  }

  /** Call it before each request is served. */
  note(actor: Actor, request: ApiRequest): void {
    if (request.verb === 'discover') return
    const isLease = mayShowHeartbeats(request)
    if (isLease && actor === 'system' && request.verb === 'update') this.sent.set(request.name ?? '', request)
    else if (isLease || isWrite(request)) this.stir()
  }

  /** Call it before each watch opens, and the result when it has closed. */
  noteWatch(actor: Actor, request: WatchRequest): Cancel | undefined {
    if (actor === 'system' || !mayShowHeartbeats(request)) return undefined
    this.stir()
    this.watches++
    this.wasWatched = true
    return () => {
      this.watches--
      this.stir()
    }
  }

  /** The server's upkeep of each minute. Of a lull's bookmarks, only the last could matter. */
  maintain(): void {
    if (this.resting.size === 0) return this.server.maintain()
    this.server.dropOldEvents()
    this.owesUpkeep = true
  }

  takesOver(node: string, lease: KubeObject): boolean {
    const nowMs = this.clock.now()
    const isBrief = !this.wasWatched && this.terms.untilMs - nowMs >= LONG_WAIT_MS
    const isQuiet = this.watches === 0 && nowMs - this.stirredMs >= (isBrief ? BRIEF_QUIET_MS : QUIET_MS)
    if (!isQuiet || !this.hasTime() || !this.sent.has(node)) return false
    if (this.resting.size === 0) this.awaitBeat()
    this.pass(node, lease, this.resting.size + 1)
    return true
  }

  has(node: string): boolean {
    return this.resting.has(node)
  }

  hasWoken(node: string): boolean {
    return this.woken.has(node)
  }

  handBack(node: string): number | undefined {
    const beatMs = this.woken.get(node)
    this.woken.delete(node)
    return beatMs
  }

  /** The kubelets send a wait's last heartbeat themselves, so the next step finds the models as ever. */
  private hasTime(): boolean {
    return this.terms.isAllowed && this.clock.now() + 2 * HEARTBEAT_INTERVAL_MS < this.terms.untilMs
  }

  private awaitBeat(): void {
    this.beatMs = this.clock.now()
    this.cancelBeat = this.clock.after(HEARTBEAT_INTERVAL_MS, () => {
      // The previous round will now never be stored.
      this.server.skipVersions(this.resting.size)
      this.awaitBeat()
      let place = 0
      if (this.terms.hear) for (const [node, lease] of this.resting) this.pass(node, lease, ++place)
      if (!this.hasTime()) this.wake()
    })
  }

  /** Lets one heartbeat go by. `place` is its place in the round, from 1. */
  private pass(node: string, lease: KubeObject, place: number): void {
    const body = renewed(lease, this.beatMs)
    const sent = this.sent.get(node) as ResourceRequest
    const metadata = {
      ...lease.metadata,
      resourceVersion: String(Number(this.server.resourceVersion()) + place),
      managedFields: lease.metadata.managedFields?.map((entry) =>
        entry.manager === sent.fieldManager ? { ...entry, time: formatTime(this.beatMs) } : entry,
      ),
    }
    const stored = { ...body, metadata }
    this.resting.set(node, stored)
    this.terms.hear?.(this.cluster, extended(sent, { body }), { status: 200, body: stored })
  }

  private stir(): void {
    this.stirredMs = this.clock.now()
    if (this.resting.size > 0) this.wake()
  }

  private wake(): void {
    this.cancelBeat?.()
    for (const name of this.resting.keys()) {
      const lease = this.server.handle({ verb: 'get', ...NODE_LEASES, name }).body as KubeObject
      this.woken.set(name, this.beatMs)
      const sent = this.sent.get(name) as ResourceRequest
      this.backdate(extended(sent, { body: renewed(lease, this.beatMs) }), this.beatMs)
    }
    this.resting.clear()
    if (this.owesUpkeep) this.server.maintain()
    this.owesUpkeep = false
  }
}
