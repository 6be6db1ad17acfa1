import type { Clock, Transport } from '../../core/runtime/io/transport.js'
import type { ApiRequest, ApiResponse } from '../../core/programs/wire.js'
import type { Identity } from '../apiserver/contract/identity.js'
import type { Rest } from '../models/pods/kubelet.js'
import type { Actor } from './stage.js'
import type { CallResult } from '../../core/runtime/io/exchange.js'
import type { RandomText } from '../../core/runtime/io/random-text.js'

/** The clusters and the time under a stage: simulated, or real. */
export interface Backend {
  readonly clock: Clock
  transport(actor: Actor): Transport
  /** How often to look again when nothing is seen to happen. Only real clusters change unseen. */
  readonly pollMs: number
  /**
   * Makes the cluster reachable. One that was opened before keeps what it holds. The listed controllers act
   * there as `account`, or else as its administrator.
   */
  open(cluster: string, account?: Identity): void
  /** The user's own connection. It may answer during the call. */
  ask(cluster: string, request: ApiRequest, answer: (response: ApiResponse) => void): void
  /** Whether no message is under way. */
  quiet(): boolean
  /** Such a cluster brings its own controllers and nodes, and gets no models. */
  hasControllerManager?(cluster: string): boolean
  /** In real time, a handler may be async. */
  call?(handlers: object, service: string, input: unknown, answer: (result: CallResult) => void): void
  /** Seeded by default. */
  readonly randomText?: RandomText
  /** What stands in for the cluster's kubelets while nobody looks. */
  restOf?(cluster: string): Rest | undefined
  /** Gives a new cluster the Placement CRDs, more cheaply than requests would. */
  installPlacementCrds?(cluster: string): void
  /** The cluster's latest resource version, if it can be known without a request. */
  versionOf?(cluster: string): string
  /** The user will do nothing before that time. */
  waitsUntil?(timeMs: number): void
  /** The listed controllers have just crashed. */
  crashed?(): void
}
