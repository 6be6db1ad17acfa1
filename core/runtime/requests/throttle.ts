import { type ApiRequest, type ApiResponse, isWrite, NO_ANSWER, noAnswer } from '../../programs/wire.js'
import type { Cancel, Clock } from '../io/transport.js'
import { type Chance, NO_CHANCE, padded } from './jitter.js'

export const DEFAULT_REQUEST_CONCURRENCY = 16
const MAX_TRIES = 5
const MAX_PAUSE_MS = 60_000
/** Writes that may hang beside those under way, as multiples of the concurrency. */
const HANGING_IN_LANE = 2
const HANGING_IN_ALL = 8
const LEASES = 'coordination.k8s.io/v1'
const NOT_SENT = noAnswer('the request was not sent')

type Answer = (response: ApiResponse) => void

/** A class, as V8 comes to put a literal that often lives long in the old heap, with all that it refers to. */
class Ticket {
  tries = 0
  sentMs = 0
  /** Set while it hangs, and so takes up no turn. */
  lane: Lane | undefined

  constructor(
    readonly request: ApiRequest,
    readonly sendOnce: (answer: Answer, request: ApiRequest) => void,
    readonly answer: Answer,
  ) {}
}

/** The writes that one webhook is likely to hold up: those of one kind in one namespace. */
interface Lane {
  hanging: number
  readonly parked: Ticket[]
}

const laneKey = (request: ApiRequest): string | undefined =>
  request.verb !== 'discover' && isWrite(request) ? `${request.kind} ${request.namespace}` : undefined

const patienceOf = (request: ApiRequest): number =>
  ('patienceMs' in request && request.patienceMs) || MAX_PAUSE_MS

/** When requests go to one cluster: a limited number at once, and one that is told to wait, again later. */
export class Throttle {
  private readonly waiting: Ticket[] = []
  private next = 0
  /** In the order of sending. */
  private readonly sent: Ticket[] = []
  private readonly postponed = new Map<Ticket, Cancel>()
  private readonly lanes = new Map<string | undefined, Lane>()
  private hanging = 0
  private closed = false

  constructor(
    private readonly clock: Clock,
    private readonly concurrency: number,
    private readonly chance: Chance = NO_CHANCE,
    /** Shared by a fleet's throttles: how many requests they hold back. */
    private readonly held: { count: number } = { count: 0 },
  ) {}

  /** `sendOnce` makes one try. */
  send(request: ApiRequest, sendOnce: Ticket['sendOnce'], answer: Answer): void {
    if (this.closed) return answer(NOT_SENT)
    // A renewal must not wait behind a rollout.
    if (request.apiVersion === LEASES) return sendOnce(answer, request)
    const ticket = new Ticket(request, sendOnce, answer)
    if (this.waiting.length + this.hanging === 0 && this.sent.length < this.concurrency)
      return this.start(ticket)
    this.held.count++
    this.waiting.push(ticket)
    this.admit()
  }

  /** When the oldest request that is under way was sent. */
  oldestMs(): number | undefined {
    return this.sent[0]?.sentMs
  }

  /** Gives the turns of the writes that were sent by then to other requests. */
  setAside(sentByMs: number): void {
    for (const ticket of this.sent) {
      if (ticket.sentMs > sentByMs || this.hanging >= HANGING_IN_ALL * this.concurrency) break
      const key = laneKey(ticket.request)
      if (ticket.lane || key === undefined) continue
      ticket.lane = this.lanes.get(key) ?? { hanging: 0, parked: [] }
      this.lanes.set(key, ticket.lane)
      ticket.lane.hanging++
      this.hanging++
    }
    this.admit()
  }

  /** Stops waiting for the requests that are under way. */
  abandon(response: ApiResponse): void {
    for (const ticket of [...this.sent]) this.receive(ticket, response)
  }

  /** Sends nothing more. What waits is answered as not sent. */
  close(): void {
    this.closed = true
    for (const { answer } of this.takeWaiting()) answer(NOT_SENT)
  }

  private admit(): void {
    while (this.sent.length - this.hanging < this.concurrency && this.next < this.waiting.length) {
      const ticket = this.waiting[this.next++] as Ticket
      const lane = this.hanging > 0 ? this.lanes.get(laneKey(ticket.request)) : undefined
      if (lane && lane.hanging >= HANGING_IN_LANE * this.concurrency) {
        lane.parked.push(ticket)
        continue
      }
      this.held.count--
      this.start(ticket)
    }
    // Dropping the sent half at once keeps a long queue linear.
    if (this.next > 0 && this.next * 2 >= this.waiting.length)
      this.next -= this.waiting.splice(0, this.next).length
  }

  private start(ticket: Ticket): void {
    ticket.sentMs = this.clock.now()
    this.sent.push(ticket)
    ticket.sendOnce((response) => this.receive(ticket, response), ticket.request)
  }

  private receive(ticket: Ticket, response: ApiResponse): void {
    const place = this.sent.indexOf(ticket)
    if (place < 0) return
    this.sent.splice(place, 1)
    if (ticket.lane) this.leaveLane(ticket, ticket.lane)
    const { status, retryAfterMs = Infinity } = response
    const asksToWait = (status === 429 || status === 503) && retryAfterMs <= patienceOf(ticket.request)
    const again = asksToWait && !this.closed && ++ticket.tries < MAX_TRIES
    if (again) this.postpone(ticket, padded(retryAfterMs, this.chance))
    // Behind a dead server, each waiting request would only take its own time-out.
    const turnedAway = status === NO_ANSWER ? this.takeWaiting() : []
    this.admit()
    if (!again) ticket.answer(response)
    for (const { answer } of turnedAway) answer(NOT_SENT)
  }

  private leaveLane(ticket: Ticket, lane: Lane): void {
    ticket.lane = undefined
    this.hanging--
    if (--lane.hanging === 0) this.lanes.delete(laneKey(ticket.request))
    for (const parked of lane.parked.splice(0)) this.waiting.push(parked)
  }

  private postpone(ticket: Ticket, delayMs: number): void {
    this.held.count++
    const cancel = this.clock.after(delayMs, () => {
      this.postponed.delete(ticket)
      this.waiting.push(ticket)
      this.admit()
    })
    this.postponed.set(ticket, cancel)
  }

  private takeWaiting(): readonly Ticket[] {
    const parked = [...this.lanes.values()].flatMap((lane) => lane.parked.splice(0))
    const tickets = [...this.postponed.keys(), ...parked, ...this.waiting.splice(0).slice(this.next)]
    for (const cancel of this.postponed.values()) cancel()
    this.postponed.clear()
    this.next = 0
    this.held.count -= tickets.length
    return tickets
  }
}
