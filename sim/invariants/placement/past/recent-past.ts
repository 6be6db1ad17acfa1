import { jsonEqual } from '../../../../core/objects/json/fields.js'
import {
  identityOf,
  type KubeObject,
  type Labels,
  type Reference,
  refOf,
} from '../../../../core/objects/object.js'
import type { Write } from '../../../world/served.js'
import type { FleetState } from '../../invariant.js'

/** How far back it can be asked. */
export const MEMORY_MS = 3_600_000

interface Change {
  readonly before: unknown
  readonly atMs: number
}

function since(sinceMs: number, changes: readonly Change[] = []): Change[] {
  let first = changes.length
  while (first > 0 && (changes[first - 1] as Change).atMs >= sinceMs) first--
  return changes.slice(first)
}

/** The states that the hub and the fleet have lately gone through, on any of which a controller may be acting. */
export class RecentPast {
  /** By key, for this period and the one before it. Older ones are dropped whole. */
  private current = new Map<string, Change[]>()
  private previous = new Map<string, Change[]>()
  private periodEndMs = 0
  private labels: ReadonlyMap<string, Labels> | undefined
  private readonly hubObjects = new Map<string, KubeObject>()

  constructor(private readonly fleet: FleetState) {
    this.noteFleet()
  }

  /** Call it with each write to the hub. */
  noteWrite({ before, after }: Write): void {
    const identity = identityOf((before ?? after) as KubeObject)
    this.note(identity, before)
    if (after) this.hubObjects.set(identity, after)
    else this.hubObjects.delete(identity)
  }

  /** Call it after each change of the fleet. */
  noteFleet(): void {
    const labels = new Map(this.fleet.clusters().map(({ name, labels }) => [name, labels]))
    for (const name of new Set([...labels.keys(), ...(this.labels?.keys() ?? [])])) {
      const before = this.labels?.get(name)
      if (this.labels && !jsonEqual(before, labels.get(name))) this.note(name, before)
    }
    this.labels = labels
  }

  /** The present one, then the others from the oldest. Undefined stands for a time when it did not exist. */
  objectStates<A extends KubeObject>(reference: Reference, sinceMs: number): (A | undefined)[] {
    const identity = identityOf(reference)
    // A server starts with some objects, which no write shows.
    const present = this.hubObjects.get(identity) ?? this.unwritten(reference)
    return [present as A | undefined, ...this.earlier<A>(identity, sinceMs)]
  }

  /** Undefined stands for a time when it was not in the fleet. */
  labelStates(cluster: string, sinceMs: number): (Labels | undefined)[] {
    return [this.labels?.get(cluster), ...this.earlier<Labels>(cluster, sinceMs)]
  }

  private unwritten(reference: Reference): KubeObject | undefined {
    try {
      return this.fleet.get(refOf(reference))
    } catch {
      // Marks and owner references are free text, and may name what cannot exist.
      return undefined
    }
  }

  private earlier<A>(key: string, sinceMs: number): (A | undefined)[] {
    return this.changes(key, sinceMs).map(({ before }) => before as A | undefined)
  }

  /** The oldest first. A copy's key is its member and its identity. */
  changes(key: string, sinceMs: number): Change[] {
    const current = since(sinceMs, this.current.get(key))
    return this.previous.has(key) ? [...since(sinceMs, this.previous.get(key)), ...current] : current
  }

  note(key: string, before: unknown): void {
    const atMs = this.fleet.now()
    if (atMs >= this.periodEndMs) {
      this.previous = this.current
      this.current = new Map()
      this.periodEndMs = atMs + MEMORY_MS
    }
    const changes = this.current.get(key) ?? []
    changes.push({ before, atMs })
    this.current.set(key, changes)
  }
}
