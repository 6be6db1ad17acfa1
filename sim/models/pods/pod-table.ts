import { countBefore } from '../../../core/objects/count-before.js'
import { compareText } from '../../../core/objects/json/fields.js'
import type { Pod } from './pod.js'

/** Past this many, most are about revisions and sizes of the past. */
const MAX_VIEWS = 24

type Order = (left: Pod, right: Pod) => number

interface View {
  readonly holds: (pod: Pod) => boolean
  readonly order: Order
  readonly pods: Pod[]
}

/** Pods of one namespace, with sorted selections that are kept up to date. A pass thus costs by what has changed. */
export class PodTable {
  private readonly byName: Map<string, Pod>
  private readonly views = new Map<string, View>()
  /** Absent until somebody asks what has changed. */
  private changed: Set<string> | undefined

  constructor(pods: readonly Pod[]) {
    this.byName = new Map(pods.map((pod) => [pod.metadata.name, pod]))
  }

  get size(): number {
    return this.byName.size
  }

  /** Stores the pod, or removes the name if there is none. */
  set(name: string, after: Pod | undefined): void {
    const before = this.byName.get(name)
    if (before === after) return
    if (after) this.byName.set(name, after)
    else this.byName.delete(name)
    this.touch(name)
    for (const { holds, order, pods } of this.views.values()) {
      const placeOf = (pod: Pod): number => countBefore(pods, (each) => order(each, pod) < 0)
      const leaves = before && holds(before)
      const enters = after && holds(after)
      if (leaves && enters && order(before, after) === 0) pods[placeOf(before)] = after
      else {
        if (leaves) pods.splice(placeOf(before), 1)
        if (enters) pods.splice(placeOf(after), 0, after)
      }
    }
  }

  touch(name: string): void {
    this.changed?.add(name)
  }

  /** The pods that were stored or touched since the last call, by name. At first, that is all of them. */
  takeChanged(): readonly Pod[] {
    const names = [...(this.changed ?? this.byName.keys())]
    this.changed = new Set()
    return names.sort(compareText).flatMap((name) => this.byName.get(name) ?? [])
  }

  /**
   * The pods for which `holds`, in that order and then by name. `id` must name all else that the two functions
   * depend on. The list changes with the table.
   */
  view(id: string, holds: (pod: Pod) => boolean, first: Order = () => 0): readonly Pod[] {
    const known = this.views.get(id)
    if (known) return known.pods
    if (this.views.size >= MAX_VIEWS) this.views.clear()
    const order: Order = (a, b) => first(a, b) || compareText(a.metadata.name, b.metadata.name)
    const pods = [...this.byName.values()].filter(holds).sort(order)
    this.views.set(id, { holds, order, pods })
    return pods
  }
}
