import type { KubeObject } from '../../core/objects/object.js'
import type { ApiRequest, ApiResponse } from '../../core/programs/wire.js'
import { ADMINISTRATOR, type Identity } from '../apiserver/contract/identity.js'
import type { Actor } from './stage.js'

/** A change that a server stored: no `before` for a create, no `after` for a delete. */
export interface Write {
  readonly cluster: string
  /** `controllers` are the listed ones; `system` is the models of Kubernetes' own. */
  readonly actor: Actor
  readonly before?: KubeObject
  readonly after?: KubeObject
}

/** A request as its server answered it, whatever became of the answer. */
export interface Served {
  readonly cluster: string
  readonly actor: Actor
  readonly request: ApiRequest
  readonly response: ApiResponse
  readonly writes: readonly Write[]
}

/** A write of one instance of several. */
export type StampedRequest = ApiRequest & {
  readonly sender?: {
    readonly process: string
    readonly sentMs: number
    /** Whether another process took itself for the leader then. */
    readonly hadRival: boolean
  }
}

/** A request of a client that has shown credentials of its own. They count in place of the controllers' account. */
export interface Signed {
  readonly identity?: Identity
}

/** A client without credentials is taken for the administrator. */
export const sentBy = <A extends object>(identity: Identity, request: A): A & Signed =>
  identity === ADMINISTRATOR ? request : { ...request, identity }
