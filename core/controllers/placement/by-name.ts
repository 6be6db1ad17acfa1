/** A long list by name. Each new version of the list costs little beyond the stretch in which it differs. */
export class ByName<A> {
  private readonly items = new Map<string, A>()
  private list: readonly A[] = []

  constructor(private readonly nameOf: (item: A) => string) {}

  get(name: string): A | undefined {
    return this.items.get(name)
  }

  /** Gives the names that have come, gone, or come to stand for another object. */
  update(given: readonly A[]): string[] {
    // V8 reads a frozen list several times more slowly than it copies one.
    const [old, list] = [this.list, [...given]]
    const shorter = Math.min(old.length, list.length)
    let head = 0
    let tail = 0
    while (head < shorter && old[head] === list[head]) head++
    while (head + tail < shorter && old[old.length - 1 - tail] === list[list.length - 1 - tail]) tail++
    const gone = new Set(old.slice(head, old.length - tail))
    const come = list.slice(head, list.length - tail).filter((item) => !gone.delete(item))
    for (const item of gone) this.items.delete(this.nameOf(item))
    for (const item of come) this.items.set(this.nameOf(item), item)
    this.list = list
    return [...come, ...gone].map(this.nameOf)
  }
}
