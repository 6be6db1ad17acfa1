import { type ApiResponse, NO_ANSWER, noAnswer } from '../../programs/wire.js'
import type { Cancel, Clock } from '../io/transport.js'

export const DEFAULT_REQUEST_CONCURRENCY = 16
const MAX_TRIES = 5
const MAX_PAUSE_MS = 60_000
const LEASES = 'coordination.k8s.io/v1'
const NOT_SENT = noAnswer('the request was not sent')

type Answer = (response: ApiResponse) => void

interface Ticket {
  readonly sendOnce: (answer: Answer) => void
  readonly answer: Answer
  tries: number
}

/** When requests go to one cluster: a limited number at once, and again after a pause that it asks for. */
export class Throttle {
  private readonly waiting: Ticket[] = []
  private next = 0
  private running = 0
  private pause: { readonly untilMs: number; readonly cancel: Cancel } | undefined
  private closed = false

  constructor(
    private readonly clock: Clock,
    private readonly concurrency: number,
    /** Shared by a fleet's throttles: how many requests they hold back. */
    private readonly held: { count: number } = { count: 0 },
  ) {}

  /** `sendOnce` makes one try, and answers only after it has returned. */
  send(apiVersion: string, sendOnce: Ticket['sendOnce'], answer: Answer): void {
    if (this.closed) return answer(NOT_SENT)
    // A renewal must not wait behind a rollout.
    if (apiVersion === LEASES) return sendOnce(answer)
    this.enqueue({ sendOnce, answer, tries: 0 })
  }

  /** Sends nothing more. What waits is answered as not sent. */
  close(): void {
    this.closed = true
    this.pause?.cancel()
    for (const { answer } of this.takeWaiting()) answer(NOT_SENT)
  }

  private enqueue(ticket: Ticket): void {
    this.waiting.push(ticket)
    this.held.count++
    this.admit()
  }

  private admit(): void {
    while (!this.pause && this.running < this.concurrency && this.next < this.waiting.length) {
      const ticket = this.waiting[this.next++] as Ticket
      this.held.count--
      this.running++
      ticket.sendOnce((response) => this.receive(ticket, response))
    }
    // Dropping the sent half at once keeps a long queue linear.
    if (this.next * 2 >= this.waiting.length) this.next -= this.waiting.splice(0, this.next).length
  }

  private receive(ticket: Ticket, response: ApiResponse): void {
    this.running--
    const { status, retryAfterMs } = response
    if (!this.closed && (status === 429 || status === 503) && retryAfterMs !== undefined) {
      this.pauseFor(Math.min(retryAfterMs, MAX_PAUSE_MS))
      if (retryAfterMs <= MAX_PAUSE_MS && ++ticket.tries < MAX_TRIES) return this.enqueue(ticket)
    }
    // Behind a dead server, each waiting request would only take its own time-out.
    const turnedAway = status === NO_ANSWER ? this.takeWaiting() : []
    this.admit()
    ticket.answer(response)
    for (const { answer } of turnedAway) answer(NOT_SENT)
  }

  private pauseFor(delayMs: number): void {
    const untilMs = this.clock.now() + delayMs
    if (this.pause && untilMs <= this.pause.untilMs) return
    this.pause?.cancel()
    const cancel = this.clock.after(delayMs, () => {
      this.pause = undefined
      this.admit()
    })
    this.pause = { untilMs, cancel }
  }

  private takeWaiting(): readonly Ticket[] {
    const tickets = this.waiting.splice(0).slice(this.next)
    this.next = 0
    this.held.count -= tickets.length
    return tickets
  }
}
