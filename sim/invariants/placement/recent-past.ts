import { jsonEqual } from '../../../core/objects/json/fields.js'
import { identityOf, type KubeObject, type Labels, type Reference } from '../../../core/objects/object.js'
import type { FleetState } from '../invariant.js'
import type { Write } from '../../world/served.js'

/** Longer than the way from a confirming read to the write that it allows. */
const WINDOW_MS = 1_000

interface Change {
  readonly before: unknown
  readonly atMs: number
}

/** The states that the hub and the fleet went through a moment ago, on any of which a controller may be acting. */
export class RecentPast {
  /** By key, for this window and the one before it. Older ones are dropped whole. */
  private current = new Map<string, Change[]>()
  private previous = new Map<string, Change[]>()
  private windowEndMs = 0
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
      if (this.labels && !jsonEqual(before, labels.get(name))) this.note(name, before, fleet)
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
    return [...(this.previous.get(key) ?? []), ...(this.current.get(key) ?? [])]
      .filter(({ atMs }) => atMs >= sinceMs)
      .map(({ before }) => before as A | undefined)
  }

  private note(key: string, before: unknown, fleet: FleetState): void {
    const atMs = fleet.now()
    if (atMs >= this.windowEndMs) {
      this.previous = this.current
      this.current = new Map()
      this.windowEndMs = atMs + WINDOW_MS
    }
    const changes = this.current.get(key) ?? []
    changes.push({ before, atMs })
    this.current.set(key, changes)
  }
}
