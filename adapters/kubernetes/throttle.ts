/** Lets a limited number of requests go at once, and none while the server has asked for a pause. */
export class Throttle {
  private waiting: ((admitted: boolean) => void)[] = []
  private next = 0
  private running = 0
  private pause: NodeJS.Timeout | undefined
  private pausedUntilMs = 0

  constructor(private readonly limit: number) {}

  /** True when it is the caller's turn, which it ends with `leave`; false if it was turned away. */
  enter(): Promise<boolean> {
    return new Promise((resolve) => {
      this.waiting.push(resolve)
      this.admit()
    })
  }

  leave(): void {
    this.running--
    this.admit()
  }

  pauseFor(delayMs: number): void {
    if (performance.now() + delayMs <= this.pausedUntilMs) return
    this.pausedUntilMs = performance.now() + delayMs
    clearTimeout(this.pause)
    this.pause = setTimeout(() => {
      this.pause = undefined
      this.admit()
    }, delayMs)
  }

  turnAway(): void {
    const waiting = this.waiting.slice(this.next)
    this.waiting = []
    this.next = 0
    for (const resolve of waiting) resolve(false)
  }

  close(): void {
    clearTimeout(this.pause)
    this.pause = undefined
    this.turnAway()
  }

  private admit(): void {
    for (; !this.pause && this.running < this.limit && this.next < this.waiting.length; this.running++) {
      this.waiting[this.next++]?.(true)
    }
    if (this.next * 2 >= this.waiting.length) this.next -= this.waiting.splice(0, this.next).length
  }
}
