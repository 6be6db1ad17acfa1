import { identityOf, type KubeObject, type Labels, type Reference } from '../../../core/objects/object.js'
import type { FleetState, Write } from '../invariant.js'

/** Longer than the way from a confirming read to the write that it allows. */
const WINDOW_MS = 1_000

/** The states that the hub and the fleet went through a moment ago, on any of which a controller may be acting. */
export class RecentPast {
  private changes: { readonly key: string; readonly before: unknown; readonly atMs: number }[] = []
  private labels: ReadonlyMap<string, Labels> | undefined

  noteWrite({ cluster, before, after }: Write, fleet: FleetState): void {
    const object = before ?? after
    if (object && cluster === fleet.hub) this.note(identityOf(object), before, fleet)
  }

  /** Call it at the start, and after each change of the fleet. */
  noteFleet(fleet: FleetState): void {
    const labels = new Map(fleet.clusters().map(({ name, labels }) => [name, labels]))
    for (const name of new Set([...labels.keys(), ...(this.labels?.keys() ?? [])])) {
      const before = this.labels?.get(name)
      if (this.labels && JSON.stringify(before) !== JSON.stringify(labels.get(name)))
        this.note(name, before, fleet)
    }
    this.labels = labels
  }

  /** Undefined stands for a time when it did not exist. */
  objectStates<A extends KubeObject>(reference: Reference, fleet: FleetState): (A | undefined)[] {
    return [fleet.get<A>(reference), ...this.earlier<A>(identityOf(reference), fleet)]
  }

  /** Undefined stands for a time when it was not in the fleet. */
  labelStates(cluster: string, fleet: FleetState): (Labels | undefined)[] {
    return [this.labels?.get(cluster), ...this.earlier<Labels>(cluster, fleet)]
  }

  private earlier<A>(key: string, fleet: FleetState): (A | undefined)[] {
    const sinceMs = fleet.now() - WINDOW_MS
    return this.changes
      .filter((each) => each.key === key && each.atMs >= sinceMs)
      .map(({ before }) => before as A | undefined)
  }

  private note(key: string, before: unknown, fleet: FleetState): void {
    const atMs = fleet.now()
    if ((this.changes[this.changes.length >> 1]?.atMs ?? atMs) < atMs - WINDOW_MS)
      this.changes = this.changes.slice(this.changes.length >> 1)
    this.changes.push({ key, before, atMs })
  }
}
