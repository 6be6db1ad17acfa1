const NONE: readonly never[] = []

/** Sets by key. An emptied set is dropped, so churn leaves nothing behind. */
export class MultiMap<V extends object> {
  /** Most keys have one value, and a `Set` around it would be several times its size. */
  private readonly entries = new Map<string, V | Set<V>>()

  get isEmpty(): boolean {
    return this.entries.size === 0
  }

  get(key: string): Iterable<V> {
    const entry = this.entries.get(key)
    return entry instanceof Set ? entry : entry ? [entry] : NONE
  }

  count(key: string): number {
    const entry = this.entries.get(key)
    return entry instanceof Set ? entry.size : entry ? 1 : 0
  }

  add(key: string, value: V): void {
    const entry = this.entries.get(key)
    if (entry instanceof Set) entry.add(value)
    else this.entries.set(key, entry && entry !== value ? new Set<V>().add(entry).add(value) : value)
  }

  delete(key: string, value: V): void {
    const entry = this.entries.get(key)
    if (entry instanceof Set ? entry.delete(value) && entry.size === 0 : entry === value)
      this.entries.delete(key)
  }

  *values(): Iterable<V> {
    for (const key of this.entries.keys()) yield* this.get(key)
  }
}
