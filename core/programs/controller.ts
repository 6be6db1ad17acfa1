import type { Kind, KubeObject, ObjectRef } from '../objects/object.js'
import type { Typed } from '../objects/typed/typed-kind.js'
import type { Program } from './program.js'

/** An object in a cluster: the unit of work. Pass it to `get` as it is. */
export interface Target extends ObjectRef {
  readonly cluster: string
}

/** Objects to watch for as long as the controller runs. */
export interface Source<A = KubeObject> extends Kind {
  /** Where to watch: `hub` (the default), `members`, `all`, those that serve the `routed` kind, or a list of names. */
  readonly clusters?: 'hub' | 'members' | 'all' | 'routed' | readonly string[]
  readonly namespace?: string
  readonly labelSelector?: string
  /**
   * What to reconcile when an object changes; by default, the object itself. It is asked about both
   * the old and the new state. A target without a cluster is in the hub.
   */
  targets?(object: A, cluster: string): readonly (ObjectRef & { cluster?: string })[]
  /**
   * Whether an edit matters. It is not asked when an object appears, goes, enters or leaves the watch, or
   * begins to be deleted: those always matter.
   */
  when?(before: A, after: A): boolean
  /** @internal A target to reconcile at the start. Only the placement controller has work without an object. */
  readonly startsWith?: ObjectRef
  /** @internal Set by `owns`. */
  readonly ownerKind?: Kind
}

/** The same as `{ ...kind, ...options }`, but the functions among the options are given typed objects. */
export function watch<A extends KubeObject = KubeObject>(
  kind: Kind & Typed<A>,
  options: Omit<Source<NoInfer<A>>, keyof Kind> = {},
): Source {
  return { ...kind, ...options }
}

/** As a source, watches each kind that a cluster has, as a garbage collector must. */
export const EVERY_KIND: Kind = { apiVersion: '*', kind: '*' }

export interface Controller {
  /** Names it in scenarios and logs, and is the field manager of its writes. */
  readonly name: string
  readonly watches: readonly Source[]
  /**
   * Kinds that it reads or writes without watching them. As for watched kinds, `fleetwright manifests` grants
   * them, and those that `defineResource` made get their CRDs there and in a simulation.
   */
  readonly uses?: readonly (Kind & Pick<Source, 'clusters'>)[]
  /** How many targets may be reconciled at once; 16 by default. One target never runs twice at once. */
  readonly concurrency?: number
  /** Brings one target to its wanted state. If it fails or throws, it is run again with backoff. */
  reconcile(target: Target): Program<void>
}
