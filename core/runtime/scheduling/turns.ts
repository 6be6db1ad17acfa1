/** Lets one holder of a name work at a time, and the others follow in the order that they came. */
export class Turns {
  private readonly waiting = new Map<string, (() => void)[]>()

  take(name: string, work: () => void): void {
    const line = this.waiting.get(name)
    if (line) return void line.push(work)
    this.waiting.set(name, [])
    work()
  }

  release(name: string): void {
    const next = this.waiting.get(name)?.shift()
    if (next) next()
    else this.waiting.delete(name)
  }
}
