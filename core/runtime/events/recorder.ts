import { renderError } from '../../objects/errors/render.js'
import { buildEvent } from '../../events/build.js'
import { describeRef, identityOf, type Reference } from '../../objects/object.js'
import { sha256 } from '../../objects/text/sha256.js'
import { routeEvent } from '../../routing/route.js'
import type { RoutingTable } from '../../routing/table.js'
import type { EventEffect } from '../../programs/effects.js'
import { Outbox, type Postal } from './outbox.js'
import { Recent } from '../../programs/recent.js'
import type { Series } from './series.js'
import { valueText } from '../../objects/errors/value-text.js'

const SERIES_IDLE_MS = 6 * 60_000
/** The first repeats are written as they come, and later ones once an interval. */
const PROMPT_REPEATS = 10
const REPEAT_INTERVAL_MS = 60_000
/** Distinct events about one object with one reason: a burst, and then one a refill. */
const BURST = 25
const REFILL_MS = 5 * 60_000
const REMEMBERED = 4_096

/** Turns what controllers record into Events in the right clusters. It never makes them wait. */
export class Recorder {
  private readonly outboxes = new Map<string, Outbox>()
  private readonly series = new Recent<Series>(REMEMBERED)
  /** When each object and reason will have its whole burst again. */
  private readonly refilledAtMs = new Recent<number>(REMEMBERED)
  private readonly postponed = new Map<Series, string>()
  private sequence = 0
  private flushing = false

  constructor(
    private readonly postal: Postal,
    private readonly instance: string,
    private readonly routing: RoutingTable | undefined,
  ) {}

  record(controller: string, regarding: Reference, effect: EventEffect): void {
    try {
      this.take(controller, regarding, effect)
    } catch (thrown) {
      this.postal.counts.droppedAsFailed++
      this.postal.edge.log({
        level: 'error',
        controller,
        message: `dropped a malformed event: ${valueText(thrown)}`,
      })
    }
  }

  private take(controller: string, regarding: Reference, { content, cluster: named }: EventEffect): void {
    const { counts, clock } = this.postal
    const nowMs = clock.now()
    // The reason keeps two terms of one process apart, should they record in the same millisecond.
    const id = sha256(`${this.instance} ${nowMs} ${this.sequence++} ${content.reason}`).slice(0, 16)
    const event = buildEvent(regarding, content, { controller, instance: this.instance }, nowMs, id)
    const cluster = named ?? this.route(controller, regarding)
    counts.recorded++
    const uid = 'metadata' in regarding ? regarding.metadata.uid : undefined
    const subject = JSON.stringify([cluster, identityOf(regarding), uid, event['type'], event['reason']])
    const key = `${subject}${JSON.stringify([controller, event['action'], event['note']])}`
    const earlier = this.series.get(key)
    if (earlier && nowMs - earlier.lastMs < SERIES_IDLE_MS) {
      earlier.count++
      earlier.lastMs = nowMs
      this.series.set(key, earlier)
      return earlier.count <= PROMPT_REPEATS || this.flushing || this.postponed.size >= REMEMBERED
        ? this.post(cluster, earlier)
        : this.postpone(cluster, earlier)
    }
    if (!this.admit(subject, nowMs)) return void counts.droppedAsFlood++
    const series = { event, count: 1, lastMs: nowMs, stored: 0 }
    this.series.set(key, series)
    this.post(cluster, series)
  }

  /** Sends what was being held back, and holds nothing back from now on. */
  flush(): void {
    this.flushing = true
    for (const series of this.postponed.keys()) this.release(series)
    for (const outbox of this.outboxes.values()) outbox.flush()
  }

  delivering(): boolean {
    return [...this.outboxes.values()].some((outbox) => outbox.delivering())
  }

  private route(controller: string, regarding: Reference): string {
    const { membership, counts, edge } = this.postal
    const object = 'metadata' in regarding ? regarding : undefined
    if (!this.routing)
      return (object ? undefined : (regarding as { cluster?: string }).cluster) ?? membership.hub
    const { cluster, fallback } = routeEvent(this.routing, object)
    if (!fallback) return cluster
    counts.fallbacks++
    const cause = fallback._tag === 'MissingRegardingObject' ? 'the object is missing' : renderError(fallback)
    edge.log({
      level: 'warn',
      controller,
      message: `an event about ${describeRef(regarding)} goes home to ${cluster}: ${cause}`,
    })
    return cluster
  }

  private admit(subject: string, nowMs: number): boolean {
    const refilledAtMs = Math.max(nowMs, this.refilledAtMs.get(subject) ?? 0) + REFILL_MS
    if (refilledAtMs - nowMs > BURST * REFILL_MS) return false
    this.refilledAtMs.set(subject, refilledAtMs)
    return true
  }

  private post(cluster: string, series: Series): void {
    let outbox = this.outboxes.get(cluster)
    if (!outbox) {
      outbox = new Outbox(cluster, this.postal)
      this.outboxes.set(cluster, outbox)
      if (this.flushing) outbox.flush()
    }
    if (!outbox.add(series)) this.postal.counts.droppedAsOverflow++
  }

  private postpone(cluster: string, series: Series): void {
    if (this.postponed.has(series)) return
    this.postponed.set(series, cluster)
    this.postal.clock.after(REPEAT_INTERVAL_MS, () => this.release(series))
  }

  private release(series: Series): void {
    const cluster = this.postponed.get(series)
    this.postponed.delete(series)
    if (cluster !== undefined && series.stored < series.count) this.post(cluster, series)
  }
}
