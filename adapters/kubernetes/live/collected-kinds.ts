import { groupKind, type Kind } from '../../../core/objects/object.js'
import type { Cancel } from '../../../core/runtime/io/transport.js'
import type { ResourceRequest } from '../../../core/programs/wire.js'

/** Busy or deprecated kinds, which the models do not watch. A namespace is swept of them as it goes. */
export const UNWATCHED_KINDS: readonly Kind[] = [
  { apiVersion: 'v1', kind: 'Event' },
  { apiVersion: 'events.k8s.io/v1', kind: 'Event' },
  { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease' },
  { apiVersion: 'v1', kind: 'Endpoints' },
]

const UNWATCHED = new Set(UNWATCHED_KINDS.map(groupKind))

/**
 * The kinds that one cluster's garbage collector watches: those that the run has written, and from the
 * first delete on, all that are served. Until then, some sixty other watches would have nothing to tell.
 */
export class CollectedKinds {
  private readonly kinds = new Map<string, Kind>()
  private readonly listeners = new Set<(kind: Kind) => void>()
  private stopDiscovery: Cancel | undefined

  constructor(private readonly discover: (announce: (kind: Kind) => void) => Cancel) {}

  /** `announce` may be called during the call. */
  watch(announce: (kind: Kind) => void): Cancel {
    this.listeners.add(announce)
    for (const kind of this.kinds.values()) announce(kind)
    return () => void this.listeners.delete(announce)
  }

  noteWrite(request: ResourceRequest, { stored }: { readonly stored: boolean }): void {
    if (this.listeners.size === 0) return
    if (stored) this.add(request)
    if (request.verb.startsWith('delete')) this.stopDiscovery ??= this.discover((kind) => this.add(kind))
  }

  close(): void {
    this.listeners.clear()
    this.stopDiscovery?.()
  }

  private add({ apiVersion, kind }: Kind): void {
    const key = groupKind({ apiVersion, kind })
    if (this.kinds.has(key) || UNWATCHED.has(key)) return
    this.kinds.set(key, { apiVersion, kind })
    for (const announce of this.listeners) announce({ apiVersion, kind })
  }
}
