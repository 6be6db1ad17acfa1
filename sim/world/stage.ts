import type { KubeObject, Labels } from '../../core/objects/object.js'
import type { RoutingTable } from '../../core/routing/table.js'
import type { Controller } from '../../core/programs/controller.js'
import type { LeaseName } from '../../core/runtime/election.js'
import type { LogEntry } from '../../core/runtime/io/exchange.js'
import type { Statistics } from '../../core/runtime/io/statistics.js'
import type { Cancel } from '../../core/runtime/io/transport.js'
import type { ApiRequest, ApiResponse, WatchRequest } from '../../core/programs/wire.js'
import type { Access } from '../apiserver/contract/identity.js'
import type { ServerSettings } from '../apiserver/contract/api-server.js'
import type { Fault, Fuse } from '../faults/fault.js'
import type { ServiceSource } from '../../core/runtime/io/services.js'

/** Lets the world run until the condition holds or the clock reaches the deadline. */
export interface Pause {
  readonly until: () => boolean
  readonly deadlineMs: number
}

/** What a user does to a fleet. The simulator plays it synchronously, real clusters in real time. */
export type Play<A> = Generator<Pause, A, void>

export interface ClusterSpec {
  readonly name: string
  readonly labels?: Labels
  /** How many nodes it starts with, named `node-0` and so on; none by default. */
  readonly nodes?: number
  /** 110 by default. */
  readonly podsPerNode?: number
  /** One range, or one of each family; `10.244.0.0/16` by default. A node gets a /24 or a /64. */
  readonly podCIDR?: string | readonly string[]
  /** The account as which the controllers act in this cluster, in place of the fleet's. */
  readonly serviceAccount?: string
  /** Further models of Kubernetes' own controllers to run there; none by default. */
  readonly models?: readonly ('jobs' | 'cronJobs' | 'daemonSets' | 'volumes')[]
}

/** The settings of servers are for simulated clusters. */
export interface StageOptions extends ServerSettings {
  /** The first is the hub. */
  readonly clusters: readonly ClusterSpec[]
  readonly controllers: readonly Controller[]
  readonly seed: number
  readonly routing?: RoutingTable
  /** How many processes run the listed controllers. More than one contend for a Lease. */
  readonly instances?: number
  /** `namespace/name`. The listed controllers have only its rights, in every cluster. */
  readonly serviceAccount?: string
  /** Hears of each right that the controllers use as an account, and grants it. For simulated clusters. */
  readonly grantAndNote?: (cluster: string, access: Access) => void
  /** False leaves out the models that every cluster has, such as the garbage collector. */
  readonly collect?: boolean
  /** How late the models of Kubernetes' own controllers hear of changes. Real ones are never instant. */
  readonly modelLagMs?: number
  /** Handlers for the outside services that controllers `call`, or a function that makes fresh ones for each run. */
  readonly services?: ServiceSource
}

/** `controllers` are the listed ones; `system` is the models of Kubernetes' own. */
export type Actor = 'user' | 'controllers' | 'system'

/** Something that happened, `atMs` after the start. Bodies are whole: hide Secret values before showing one. */
export type Happening = { readonly atMs: number; readonly actor: Actor } & (
  | {
      readonly type: 'request'
      readonly cluster: string
      readonly request: ApiRequest
      readonly response: ApiResponse
    }
  | {
      readonly type: 'call'
      readonly service: string
      readonly input: unknown
      readonly durationMs: number
      readonly failure?: { readonly status?: number; readonly message: string }
    }
  /** What `randomText` gave, which may become a password. */
  | { readonly type: 'randomText'; readonly text: string }
  | { readonly type: 'watch'; readonly cluster: string; readonly request: WatchRequest }
  /** `printed` is a line of an operator's output. */
  | ({ readonly type: 'log'; readonly byServer?: true; readonly printed?: true } & LogEntry)
  /** A change to the fleet itself, in words: `eu joins`. */
  | { readonly type: 'fleet'; readonly cluster?: string; readonly message: string }
)

/** How long to wait for an operator that runs in real time, whose timers nobody can see. */
export interface Pace {
  /** How long it must write nothing to be at rest. */
  readonly quietMs: number
  /** How long it may take to become idle. */
  readonly busyLimitMs: number
  /** How much longer a wait that has lasted so long is worth it. */
  hopeMs(waitedMs: number): number
  /** Whether a process has yet to get going. */
  isStarting(): boolean
  /** Why it has not been idle for long, if it has not. */
  diagnosis(): string | undefined
}

/** A fleet with its controllers, as scenarios and tests see it, whether simulated or real. */
export interface Stage {
  readonly hub: string
  readonly instances: number
  /** Only with an operator. */
  readonly pace?: Pace | undefined
  /** On the hub. Several instances contend for it. */
  readonly lease: LeaseName
  /** What `services` gave for this run. */
  readonly services: object
  /** All that `randomText` has given. */
  readonly randomTexts: readonly string[]
  /** Those that have been injected so far, each with the time since 1970. */
  readonly faults: readonly { readonly fault: Fault; readonly atMs: number }[]
  /** The hub and the present members, in the order in which they joined, each with its account. */
  clusters(): readonly ClusterSpec[]
  /** Of the resources that the controllers have defined, and need in that cluster. */
  ownCrds(cluster: string): readonly KubeObject[]
  /** Milliseconds since the start. */
  elapsedMs(): number
  /** Of the leading process; undefined while there is none. */
  statistics(): Statistics | undefined
  observe(listener: (happening: Happening) => void): Cancel

  /** Gives the new hub the Placement CRDs. Absent where only requests can. */
  readonly installPlacementCrds?: () => void
  /** Starts the controllers. Nothing runs until time passes. */
  start(): void
  /** On the user's own connection, which no fault reaches. A cluster that has left still answers. */
  request(cluster: string, request: ApiRequest): Play<ApiResponse>
  wait(durationMs: number): Play<void>
  /** Lets time run until the controllers are idle; false if they were not within the limit. */
  settle(withinMs: number): Play<boolean>
  /** Lets time run until the check holds while the controllers are idle; false if it never did. `mayGiveUp` leaves an earlier end to the `pace`. */
  eventually(check: () => Play<boolean>, withinMs: number, mayGiveUp?: boolean): Play<boolean>
  /** Lets time run until the controllers have sent that many more requests, or are idle. */
  afterRequests(count: number): Play<void>

  /** What clusters have refused the controllers' accounts and still would, a line each. No time passes. */
  missingRights(): Play<readonly string[]>

  /** Faults reach only the listed controllers. */
  inject(fault: Fault): Fuse
  /** Ends every fault but webhooks and the partitions that cut every instance off from a member. */
  calm(): void
  /** For the leader, or for every instance while there is none. */
  isPartitioned(cluster: string): boolean
  /** When a partition last made its address lead to another cluster; -Infinity if none has. */
  secondNameAtMs(cluster: string): number
  /** When a partition last stopped a request or a watch, even one that no happening shows. */
  cutOffAtMs(cluster: string): number
  /** Whether any fault has been aimed at it. */
  hasMetFault(cluster: string): boolean
  join(cluster: ClusterSpec): void
  leave(cluster: string): void
  relabel(cluster: string, labels: Labels): void
  /** The request that adds a running node to the cluster. */
  nodeRegistration(cluster: string, name: string): ApiRequest
  /** Starts the cluster's kubelets and node controllers, unless they run. */
  startNodeModels(cluster: string): void
  /** From now on, the cluster's containers of that image crash. */
  failPods(cluster: string, image: string): Fuse
}
