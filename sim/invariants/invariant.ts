import type { Kind, KubeObject, Labels } from '../../core/objects/object.js'
import type { ReferenceTo, Typed } from '../../core/objects/typed/typed-kind.js'
import type { ApiServer } from '../apiserver/contract/api-server.js'
import type { MutatedRequest } from '../faults/fault.js'
import type { Served, Write } from '../world/served.js'
import type { Happening, Stage } from '../world/stage.js'
import type { Burst } from './silences.js'

/** The truth: what the servers hold at this instant. Reading it takes no time and meets no fault. */
export interface FleetState {
  readonly hub: string
  /** What `services` gave for this run: the fakes, with any state beside their handlers. */
  readonly services: Readonly<Record<string, unknown>>
  /** The hub and the present members. `reachable` is false during a partition. */
  clusters(): readonly { readonly name: string; readonly labels: Labels; readonly reachable: boolean }[]
  /** Milliseconds since 1970. */
  now(): number
  /** In the hub and in `default`, unless told otherwise. */
  get<A extends KubeObject = KubeObject, T = KubeObject>(
    reference: ReferenceTo<T> & Typed<A>,
    options?: { readonly cluster?: string },
  ): A | undefined
  /** Of every namespace, unless one is given. A cluster that lacks the kind holds none. */
  list<A extends KubeObject = KubeObject>(
    kind: Kind & Typed<A>,
    options?: { readonly cluster?: string; readonly namespace?: string; readonly labelSelector?: string },
  ): readonly A[]
}

/** Each check returns what is wrong, or nothing. One that throws, as a failed `expect` does, fails too. */
export interface Checks {
  /** Safety: asked after every stored change, whoever made it. */
  afterWrite?(write: Write, fleet: FleetState): string | undefined | void
  /** Convergence: asked once faults have stopped and the controllers are quiet. A member may still be cut off. */
  atRest?(fleet: FleetState): string | undefined | void
}

/** A rule that holds in every history. One that keeps state gives `start`, which is called once a run. */
export type Invariant = { readonly name: string } & (Checks | { start(): Checks })

/** A change that the controllers made, with the request that made it. */
export interface OurWrite extends Write {
  readonly request: MutatedRequest
}

/** What built-in invariants can see besides. Those about one request come before `afterWrite`. */
export interface Probes extends Checks {
  afterRead?(served: Served, fleet: FleetState): string | undefined | void
  /** After each request to write, whatever came of it. */
  afterRequest?(served: Served, fleet: FleetState): string | undefined | void
  /** After `afterRequest`, for each change that the controllers made. */
  readonly ourHubWrite?: (write: OurWrite) => string | undefined
  readonly ourMemberWrite?: (write: OurWrite) => string | undefined
  /** When all has fallen silent between two steps, and no fault has been injected yet. */
  atSilence?(burst: Burst, fleet: FleetState): string | undefined | void
  observe?(happening: Happening, fleet: FleetState): string | undefined | void
}

/** What built-in invariants can ask besides. */
export interface Inspection extends FleetState {
  readonly faults: Stage['faults']
  readonly lease: Stage['lease']
  /** For reads and dry runs. */
  server(cluster: string): ApiServer
  /** When a partition last made its address lead to another cluster; -Infinity if none has. */
  readonly secondNameAtMs: (cluster: string) => number
  readonly cutOffAtMs: Stage['cutOffAtMs']
  /** Whether any fault has been aimed at it. */
  hasMetFault(cluster: string): boolean
  /** What this run's invariants work out once for all. In a module's WeakMap, it would outlive the run. */
  readonly shared: Map<unknown, unknown>
}

export interface BuiltInInvariant {
  readonly name: string
  /** The controller that it is about. To it, only that one's writes are those of `controllers`. */
  readonly controller?: string
  readonly onlyWhereListed?: boolean
  start(fleet: Inspection): Probes
}

export interface Violation {
  readonly invariant: string
  readonly message: string
  readonly atMs: number
  /** If the check threw. */
  readonly stack?: string
}
