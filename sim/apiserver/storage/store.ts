import type { KubeObject } from '../../../core/objects/object.js'
import type { Cancel } from '../../../core/runtime/io/transport.js'
import type { StoredChange } from '../contract/api-server.js'
import { type Change, Table } from './table.js'

/** How long history is kept, as by kube-apiserver's `--etcd-compaction-interval`. */
const RETENTION_MS = 5 * 60_000

/** All tables of a server, with the one counter that versions their writes. */
export class Store {
  /** No object gets version 1, so that an apply which names it creates only what is absent. */
  version = 1
  private readonly tables = new Map<string, Table>()
  private readonly listeners = new Set<{ readonly since: number; hear(change: StoredChange): void }>()
  private readonly pending: (() => void)[] = []
  private isBusy = false
  private compactedVersion = 0
  private marks: { readonly timeMs: number; readonly version: number }[] = []

  table(storage: string): Table {
    let table = this.tables.get(storage)
    if (!table) {
      table = new Table()
      table.compact(this.compactedVersion)
      this.tables.set(storage, table)
    }
    return table
  }

  /** `after` must carry the next version. Call it within `exclusively`. */
  write(table: Table, namespace: string, name: string, after: KubeObject | undefined): Change {
    const change = table.write(namespace, name, after, ++this.version)
    if (this.listeners.size > 0 || table.watchers.size > 0) this.later(() => this.announce(table, change))
    return change
  }

  /** Queues a call to outside code until the work in hand, and every earlier such call, is done. */
  later(call: () => void): void {
    this.pending.push(call)
  }

  /**
   * Runs some work and then what it queued. A listener may thus make requests of its own: it finds
   * no request half done, and everyone still hears of all changes in order.
   */
  exclusively<Result>(work: () => Result): Result {
    if (this.isBusy) return work()
    this.isBusy = true
    let called = 0
    try {
      const result = work()
      while (called < this.pending.length) this.pending[called++]?.()
      return result
    } finally {
      if (called > 0) this.pending.splice(0, called)
      this.isBusy = false
    }
  }

  observe(hear: (change: StoredChange) => void): Cancel {
    const listener = { since: this.version, hear }
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  objects(): readonly KubeObject[] {
    return [...this.tables.values()].flatMap((table) => table.rows('').map(({ object }) => object))
  }

  maintain(nowMs: number): void {
    const due = this.marks.findLast(({ timeMs }) => nowMs - timeMs >= RETENTION_MS)
    if (due) {
      this.compactedVersion = due.version
      this.marks = this.marks.slice(this.marks.indexOf(due) + 1)
    }
    if (this.version > (this.marks.at(-1)?.version ?? this.compactedVersion)) {
      this.marks.push({ timeMs: nowMs, version: this.version })
    }
    for (const table of this.tables.values()) {
      if (due) table.compact(due.version)
      for (const watcher of table.allWatchers()) watcher.bookmark()
    }
  }

  private announce(table: Table, change: Change): void {
    if (this.listeners.size > 0) {
      const { before, after } = change
      const stored = before && after ? { before, after } : before ? { before } : { after }
      for (const listener of this.listeners) if (change.version > listener.since) listener.hear(stored)
    }
    table.watchers.get('')?.forEach((watcher) => watcher.notify(change))
    if (change.namespace) table.watchers.get(change.namespace)?.forEach((watcher) => watcher.notify(change))
  }
}
