import type { KubeObject } from '../../../core/objects/object.js'
import type { Cancel } from '../../../core/runtime/io/transport.js'
import type {
  ApiRequest,
  ApiResponse,
  ServedKind,
  WatchEvent,
  WatchRequest,
} from '../../../core/programs/wire.js'
import type { AdmissionPlugin } from './admission-plugins.js'
import type { Access, AccessOptions, Identity } from './identity.js'
import type { WebhookCaller } from './webhooks.js'

/** Uniform numbers in [0, 1), the same for the same seed. */
export type Random = () => number

/** What the flags of a kube-apiserver would say. */
export interface ServerSettings {
  /** Where cluster IPs come from; `10.96.0.0/16` by default. */
  readonly serviceCIDR?: string
  readonly disabledPlugins?: readonly AdmissionPlugin[]
  readonly access?: AccessOptions
}

export interface ApiServerOptions extends ServerSettings {
  /** Milliseconds since 1970. */
  readonly now: () => number
  readonly random: Random
  /** The uid of `kube-system`, by which clients tell clusters apart. By default it is drawn like any other. */
  readonly clusterUid?: string
}

/** A stored change: no `before` for a create, no `after` for a delete. */
export interface StoredChange {
  readonly before?: KubeObject
  readonly after?: KubeObject
}

export interface MarkedWatch extends WatchRequest {
  /** Follows the backlog with the bookmark that `sendInitialEvents` asks for. */
  readonly marksBacklog?: boolean
}

/** An in-memory kube-apiserver. It neither keeps nor changes a request's body; its objects are frozen. */
export interface ApiServer {
  /** Without an identity, the sender is `ADMINISTRATOR`. */
  handle(request: ApiRequest, identity?: Identity): ApiResponse
  /** Like `handle`, which knows no webhooks. It answers during this call unless it has to wait for one. */
  submit(request: ApiRequest, answer: (response: ApiResponse) => void, identity?: Identity): Cancel
  /** From now on, `submit` and `watch` heed the webhooks on loopback. */
  callWebhooks(caller: WebhookCaller): void
  /**
   * Delivers at once: the backlog or a refusal during this call, a change during its write. Only a conversion
   * webhook delays events.
   */
  watch(request: MarkedWatch, deliver: (event: WatchEvent) => void, identity?: Identity): Cancel
  /** Who holds a bearer token; undefined if it counts as no identity. Throws a `Refusal` if it does not hold. */
  authenticate(token: string): Identity | undefined
  /** Throws a `Refusal` unless the access is allowed. `handle` and `watch` check their own. */
  authorize(identity: Identity, access: Access): void
  /** Reports every stored change, of any kind, in order. */
  observe(listener: (change: StoredChange) => void): Cancel
  /** Stores, under a uid and a version of its own, an object that another server has checked and stored. */
  restore(object: KubeObject): void
  /** Every stored object, once. */
  objects(): readonly KubeObject[]
  servedKinds(): readonly ServedKind[]
  /** The version of the latest write. */
  resourceVersion(): string
  /** Uses up versions, as writes would that no reader will ever see. */
  skipVersions(count: number): void
  /** Sends bookmarks, compacts old history and drops old Events. Call it about once a minute. */
  maintain(): void
  /** That last part alone. */
  dropOldEvents(): void
}
