import { compareText, own } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { MultiMap } from '../../../core/runtime/caches/multi-map.js'
import type { StoredChange } from '../contract/api-server.js'

/**
 * Between this many changes and twice as many are kept for each resource.
 * @internal Exported because tests outrun it.
 */
export const HISTORY_LENGTH = 5_000

const MAX_LABEL_INDEXES = 16

export interface Row {
  /** `namespace/name`, by which lists are ordered. */
  readonly key: string
  object: KubeObject
}

export interface Change extends StoredChange {
  readonly version: number
  readonly namespace: string
  readonly key: string
}

export interface Watcher {
  /** Empty for all namespaces. */
  readonly namespace: string
  notify(change: Change): void
  bookmark(): void
  close(): void
}

interface Ordered {
  readonly sorted: readonly Row[]
  readonly newcomers: Row[]
}

const byKey = (left: Row, right: Row): number => compareText(left.key, right.key)

/** The objects of one resource, with their recent history and their watchers. */
export class Table {
  private readonly namespaces = new Map<string, Map<string, Row>>()
  /** By namespace, and for all under the empty one. Sorted on demand, and dropped when a name goes. */
  private readonly ordered = new Map<string, Ordered>()
  /** By a label's key, then by its value. Each is built when a list first asks for it. */
  private readonly labelIndexes = new Map<string, MultiMap<Row>>()
  private history: Change[] = []
  /** By namespace, and for all under the empty one. */
  readonly watchers = new Map<string, Set<Watcher>>()
  /** Every change after this version is still in the history. */
  oldestVersion = 0

  get isEmpty(): boolean {
    return this.namespaces.size === 0
  }

  get(namespace: string, name: string): KubeObject | undefined {
    return this.namespaces.get(namespace)?.get(name)?.object
  }

  /** Stores an object, or removes it if `after` is absent. */
  write(namespace: string, name: string, after: KubeObject | undefined, version: number): Change {
    const rows = this.namespaces.get(namespace) ?? new Map<string, Row>()
    const row = rows.get(name)
    const change = { before: row?.object, after, version, namespace, key: row?.key ?? `${namespace}/${name}` }
    const kept = after && (row ?? { key: change.key, object: after })
    for (const [label, index] of this.labelIndexes) {
      const [old, next] = [own(row?.object.metadata.labels, label), own(after?.metadata.labels, label)]
      if (row && old !== undefined) index.delete(old, row)
      if (kept && next !== undefined) index.add(next, kept)
    }
    if (row && after) row.object = after
    else {
      if (kept) rows.set(name, kept)
      else rows.delete(name)
      if (rows.size === 0) this.namespaces.delete(namespace)
      else this.namespaces.set(namespace, rows)
      for (const scope of namespace ? [namespace, ''] : [''])
        if (kept) this.ordered.get(scope)?.newcomers.push(kept)
        else this.ordered.delete(scope)
    }
    if (this.history.push(change) >= 2 * HISTORY_LENGTH) this.forget(HISTORY_LENGTH)
    return change
  }

  /** The present rows in order, of one namespace or of all. */
  rows(namespace: string): readonly Row[] {
    const known = this.ordered.get(namespace)
    if (known?.newcomers.length === 0) return known.sorted
    // A sort takes linear time for what is in order already.
    const sorted = (known ? known.sorted.concat(known.newcomers) : this.unordered(namespace)).sort(byKey)
    if (sorted.length > 0) this.ordered.set(namespace, { sorted, newcomers: [] })
    return sorted
  }

  /** Those of `rows` that have this label. */
  rowsLabelled(namespace: string, label: string, value: string): readonly Row[] {
    const rows = [...this.labelIndex(label).get(value)]
    return rows.filter(({ key }) => !namespace || key.startsWith(`${namespace}/`)).sort(byKey)
  }

  /** The rows as they were at a version that is not older than `oldestVersion`. */
  rowsAt(namespace: string, version: number): readonly Row[] {
    const earlier = new Map<string, KubeObject | undefined>()
    for (const { key, before } of this.changesAfter(namespace, version)) {
      if (!earlier.has(key)) earlier.set(key, before)
    }
    if (earlier.size === 0) return this.rows(namespace)
    const rows = this.rows(namespace).filter(({ key }) => !earlier.has(key))
    for (const [key, object] of earlier) if (object) rows.push({ key, object })
    return rows.sort(byKey)
  }

  changesAfter(namespace: string, version: number): readonly Change[] {
    const changes = this.history.slice(this.countUpTo(version))
    return namespace ? changes.filter((change) => change.namespace === namespace) : changes
  }

  compact(version: number): void {
    this.forget(this.countUpTo(version))
    this.oldestVersion = Math.max(this.oldestVersion, version)
  }

  allWatchers(): readonly Watcher[] {
    return [...this.watchers.values()].flatMap((watchers) => [...watchers])
  }

  private unordered(namespace: string): Row[] {
    return namespace
      ? [...(this.namespaces.get(namespace)?.values() ?? [])]
      : [...this.namespaces.values()].flatMap((inNamespace) => [...inNamespace.values()])
  }

  private labelIndex(label: string): MultiMap<Row> {
    const known = this.labelIndexes.get(label)
    if (known) return known
    const index = new MultiMap<Row>()
    for (const row of this.rows('')) {
      const value = own(row.object.metadata.labels, label)
      if (value !== undefined) index.add(value, row)
    }
    if (this.labelIndexes.size >= MAX_LABEL_INDEXES) this.labelIndexes.clear()
    this.labelIndexes.set(label, index)
    return index
  }

  private countUpTo(version: number): number {
    return this.history.findLastIndex((change) => change.version <= version) + 1
  }

  private forget(count: number): void {
    const last = this.history[count - 1]
    if (!last) return
    this.oldestVersion = last.version
    this.history = this.history.slice(count)
  }
}
