import * as E from 'fp-ts/lib/Either.js'
import { countBefore } from '../../../core/objects/count-before.js'
import { identityOf, type Reference } from '../../../core/objects/object.js'
import { compileLabelSelector, meetsRequirements } from '../../../core/objects/selectors.js'
import { get } from '../../../core/programs/client.js'
import { type Source, watch } from '../../../core/programs/controller.js'
import { controllerOf } from '../../../core/programs/lifecycle/ownership.js'
import { follow, now, type Program, requeue } from '../../../core/programs/program.js'
import { MultiMap } from '../../../core/runtime/caches/multi-map.js'
import { asDeleted, checkPodCount, forgetOwner, podsOf, unseenOf } from './owned-pods.js'
import { selectorText, type Workload, type WorkloadSpec } from './ownership.js'
import { availableAtMs, POD, type Pod } from './pod.js'
import { PodTable } from './pod-table.js'

interface Brood {
  readonly owner: Workload
  readonly selects: (pod: Pod) => boolean
  /** The names whose pods the cache may show otherwise than the table does. */
  readonly changed: Set<string>
  /** Absent while the pods have to be claimed afresh. */
  table: PodTable | undefined
}

/**
 * One controller's owners, each with its pods as `podsOf` gives them. While nothing is to be adopted or released,
 * only the pods that have changed are read again.
 */
export class Broods {
  private readonly byOwner = new Map<string, Brood>()
  private readonly byUid = new Map<string | undefined, Brood>()
  private readonly byNamespace = new MultiMap<Brood>()

  /** `keeps` says which of an owner's pods go into its table. */
  constructor(private readonly keeps: (pod: Pod) => boolean = () => true) {}

  /** The controller must have it among its watches. */
  readonly watch: Source = watch(POD, {
    targets: (pod) => {
      const controller = controllerOf(pod)
      const { name, namespace = '' } = pod.metadata
      if (controller) this.byUid.get(controller.uid)?.changed.add(name)
      else
        for (const brood of this.byNamespace.get(namespace)) if (brood.selects(pod)) brood.changed.add(name)
      return []
    },
  });

  /** The table changes only in the owner's own calls. */
  *podsOf(
    owner: Workload & { readonly spec: WorkloadSpec },
    belongs?: (pod: Pod) => boolean,
  ): Program<PodTable> {
    checkPodCount(owner.spec.replicas)
    const known = this.byUid.get(owner.metadata.uid)
    if (known?.table && (yield* this.catchUp(known, known.table))) return known.table
    const brood = this.open(owner, belongs)
    const startMs = yield* now()
    const table = new PodTable((yield* podsOf(owner, belongs)).filter(this.keeps))
    // If it had to wait for the server, there may be more to settle next time.
    if ((yield* now()) === startMs) brood.table = table
    return table
  }

  /** Shows the outcome of a write for the rest of this pass. */
  assume(owner: Workload, table: PodTable, name: string, pod: Pod | undefined): void {
    table.set(name, pod)
    this.byUid.get(owner.metadata.uid)?.changed.add(name)
  }

  *forget(owner: Reference): Program<void> {
    this.close(owner)
    yield* forgetOwner(owner)
  }

  /** False if the changes call for more than a look. */
  private *catchUp({ owner, selects, changed }: Brood, table: PodTable): Program<boolean> {
    const { namespace, uid } = owner.metadata
    const unseen = yield* unseenOf(owner)
    if (unseen.doubtfulCreates > 0) return false
    yield* follow({ ...POD, namespace, labelSelector: selectorText(owner) })
    for (const name of unseen.deletions.keys()) changed.add(name)
    for (const name of changed) {
      changed.delete(name)
      const pod = yield* get({ ...POD, namespace, name })
      const controller = pod && controllerOf(pod)
      const isOurs = controller?.uid === uid
      if (pod && (selects(pod) ? !controller : isOurs)) return false
      const shown = asDeleted(unseen, name, isOurs ? pod : undefined)
      table.set(name, shown && this.keeps(shown) ? shown : undefined)
    }
    return true
  }

  private open(owner: Workload, belongs: (pod: Pod) => boolean = () => true): Brood {
    this.close(owner)
    const selector = compileLabelSelector(owner.spec.selector)
    const selects = (pod: Pod): boolean =>
      E.isRight(selector) && meetsRequirements(selector.right, pod.metadata.labels) && belongs(pod)
    const brood = { owner, selects, changed: new Set<string>(), table: undefined }
    this.byOwner.set(identityOf(owner), brood)
    this.byUid.set(owner.metadata.uid, brood)
    this.byNamespace.add(owner.metadata.namespace ?? '', brood)
    return brood
  }

  private close(owner: Reference): void {
    const brood = this.byOwner.get(identityOf(owner))
    if (!brood) return
    this.byOwner.delete(identityOf(owner))
    this.byUid.delete(brood.owner.metadata.uid)
    this.byNamespace.delete(brood.owner.metadata.namespace ?? '', brood)
  }
}

interface Availability {
  readonly available: number
  /** The ready pods that are not yet available, the next one first. */
  readonly warming: readonly Pod[]
}

export function availabilityIn(table: PodTable, { spec }: Workload, nowMs: number): Availability {
  const atMs = (pod: Pod): number => availableAtMs(pod, spec.minReadySeconds)
  const ready = table.view(
    `ready for ${spec.minReadySeconds}`,
    (pod) => atMs(pod) < Infinity,
    (a, b) => atMs(a) - atMs(b),
  )
  const available = countBefore(ready, (pod) => atMs(pod) <= nowMs)
  return { available, warming: ready.slice(available) }
}

/** Counts the available pods, and runs the owner again when the next one will be. */
export function* countAvailableIn(table: PodTable, owner: Workload): Program<number> {
  const nowMs = yield* now()
  const { available, warming } = availabilityIn(table, owner, nowMs)
  if (warming[0]) yield* requeue(availableAtMs(warming[0], owner.spec.minReadySeconds) - nowMs)
  return available
}
