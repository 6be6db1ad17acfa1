/** A map that forgets the key that was set longest ago when it is full. */
export class Recent<V> {
  private readonly entries = new Map<string, V>()

  constructor(private readonly capacity: number) {}

  get(key: string): V | undefined {
    return this.entries.get(key)
  }

  delete(key: string): void {
    this.entries.delete(key)
  }

  set(key: string, value: V): void {
    this.entries.delete(key)
    this.entries.set(key, value)
    if (this.entries.size > this.capacity) this.entries.delete(this.entries.keys().next().value ?? key)
  }
}
