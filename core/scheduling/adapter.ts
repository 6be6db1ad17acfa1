import type { Fields } from '../objects/json/fields.js'
import type { Kind, KubeObject, Labels } from '../objects/object.js'
import type { ReplicaPolicy } from './policy.js'

/** One selected member, as a schedule sees it. */
export interface SchedulingCluster {
  readonly name: string
  readonly labels: Labels
  /** An `unreachable` member should keep its share. It is `lost` once the grace period is over. */
  readonly state: 'reachable' | 'unreachable' | 'lost'
  /** The member's copy: undefined if it has none, and `unknown` if it could not be read. */
  readonly observed: KubeObject | undefined | 'unknown'
  /** How many replicas of this workload fit, for a while after some were unschedulable. */
  readonly capacity?: number
}

/** One view of the fleet, for one object. */
export interface SchedulingInput<Schedule> {
  /** The hub's object, cleaned as in a snapshot. */
  readonly object: KubeObject
  /** The placement's `spec.replicas`, checked, and with its defaults. */
  readonly policy: ReplicaPolicy
  /** Ordered by name, and never empty. */
  readonly clusters: readonly SchedulingCluster[]
  /** The schedule that was last stored on the hub, if any. */
  readonly previous: Schedule | undefined
}

/**
 * Decides what each member gets of some kinds. All three functions are pure. If one throws, the
 * placement's status shows the message, and the object's copies stay as they are.
 */
export interface SchedulingAdapter<Schedule = unknown> {
  /** Matched by group and kind, in any version. */
  readonly kinds: readonly Kind[]
  /**
   * A schedule is JSON, and is stored in the placement's status before it is acted on. Given its own
   * result as `previous` and the same fleet, it must give that again. Undefined copies the object as it is.
   */
  schedule(input: SchedulingInput<Schedule>): Schedule | undefined
  /** The object for one member, or undefined to withdraw it. `object` has the member's overrides. */
  shape(object: KubeObject, schedule: Schedule, cluster: string): KubeObject | undefined
  /** The status of the hub's object, from the copies that could be read. */
  sumStatus?(copies: readonly KubeObject[]): Fields
}
