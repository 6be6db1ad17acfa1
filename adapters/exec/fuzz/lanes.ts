/** Lets a number of tasks run at once, and the others wait in the order in which they came. */
export class Lanes {
  private readonly waiting: (() => void)[] = []
  private taken = 0

  constructor(readonly count: number) {}

  async run<A>(task: () => Promise<A>): Promise<A> {
    if (this.taken < this.count) this.taken++
    else await new Promise<void>((resolve) => this.waiting.push(resolve))
    try {
      return await task()
    } finally {
      const next = this.waiting.shift()
      if (next) next()
      else this.taken--
    }
  }
}
