import { groupKind, type KubeObject, refOf } from '../../objects/object.js'
import { discover } from '../../programs/client.js'
import type { Controller, Target } from '../../programs/controller.js'
import type { Program } from '../../programs/program.js'

/**
 * An owner reference does not say whether its kind has namespaces, so `owns` names the owner in its child's.
 * A cluster-scoped owner would then be several targets, which could run at once.
 */
export class OwnerScopes {
  private readonly ownerKinds: ReadonlySet<string>
  /** By cluster and kind. */
  private readonly namespaced = new Map<string, boolean>()

  constructor({ watches }: Controller) {
    this.ownerKinds = new Set(watches.flatMap(({ ownerKind }) => (ownerKind ? [groupKind(ownerKind)] : [])))
  }

  learn(object: KubeObject, cluster: string): void {
    if (this.ownerKinds.size > 0 && this.ownerKinds.has(groupKind(object)))
      this.namespaced.set(`${cluster} ${groupKind(object)}`, Boolean(object.metadata.namespace))
  }

  /** Whether the target may have a namespace too many, or too few. */
  isInDoubt(target: Target): boolean {
    if (this.ownerKinds.size === 0 || !this.ownerKinds.has(groupKind(target))) return false
    return this.namespaced.get(`${target.cluster} ${groupKind(target)}`) !== Boolean(target.namespace)
  }

  /** Stands in for the pass of a target in doubt, and queues the target that is meant, if there can be one. */
  *resolve(target: Target, enqueue: (target: Target) => void): Program<void> {
    const { apiVersion, kind, name, cluster } = target
    const key = `${cluster} ${groupKind(target)}`
    const namespaced = this.namespaced.get(key) ?? (yield* discover(target, { cluster })).namespaced
    this.namespaced.set(key, namespaced)
    if (!namespaced) enqueue({ apiVersion, kind, name, cluster })
    else if (target.namespace) enqueue({ ...refOf(target), cluster })
  }
}
