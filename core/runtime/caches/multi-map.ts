const NONE: ReadonlySet<never> = new Set()

/** Sets by key. An emptied set is dropped, so churn leaves nothing behind. */
export class MultiMap<V> {
  private readonly sets = new Map<string, Set<V>>()

  get(key: string): ReadonlySet<V> {
    return this.sets.get(key) ?? NONE
  }

  add(key: string, value: V): void {
    const set = this.sets.get(key)
    if (set) set.add(value)
    else this.sets.set(key, new Set<V>().add(value))
  }

  delete(key: string, value: V): void {
    const set = this.sets.get(key)
    if (set?.delete(value) && set.size === 0) this.sets.delete(key)
  }

  keys(): Iterable<string> {
    return this.sets.keys()
  }

  *values(): Iterable<V> {
    for (const set of this.sets.values()) yield* set
  }
}
