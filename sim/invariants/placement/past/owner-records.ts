import type { Write } from '../../../world/served.js'

/** Far longer than a deleted owner's last requests, and the collection of its dependents, take. */
const AFTERLIFE_MS = 3_600_000

/** What an invariant knows of each owner, by uid, until a while after the owner has gone. */
export class OwnerRecords<A> {
  private readonly records = new Map<string, A>()
  private readonly goneAtMs = new Map<string, number>()

  constructor(private readonly blank: () => A) {}

  of(uid: string): A {
    const record = this.records.get(uid) ?? this.blank()
    this.records.set(uid, record)
    return record
  }

  /** Call it with every write. */
  noteWrite({ before, after }: Write, nowMs: number): void {
    const uid = after ? undefined : before?.metadata.uid
    if (uid === undefined || !this.records.has(uid)) return
    for (const [gone, atMs] of this.goneAtMs) {
      if (atMs > nowMs - AFTERLIFE_MS) break
      this.goneAtMs.delete(gone)
      this.records.delete(gone)
    }
    this.goneAtMs.set(uid, nowMs)
  }
}
