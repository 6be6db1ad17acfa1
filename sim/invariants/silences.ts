import type { Served } from '../world/served.js'
import type { Stage } from '../world/stage.js'

/** Longer than any gap within the controllers' answer to a change, and shorter than a retry of what was refused. */
const SILENCE_MS = 400
/** A longer burst is not judged. */
const MAX_REQUESTS = 5_000

/** What happened from one silence to the next. */
export interface Burst {
  /** The controllers' requests, and everybody's changes. */
  readonly served: readonly Served[]
  /** Whether a member joined, left or was relabelled, or a webhook was installed. */
  readonly hasFleetChanged: boolean
}

/** Finds the silences between the steps of a run, up to its first fault. A webhook is no fault. */
export class Silences {
  private served: Served[] = []
  private hasFleetChanged = false
  private activeAtMs = 0
  private faultsSeen = 0
  private isOver = false

  constructor(private readonly stage: Stage) {}

  noteRequest(served: Served): void {
    const { actor, request, writes } = served
    if (this.isOver || request.kind === 'Lease' || (actor !== 'controllers' && writes.length === 0)) return
    this.activeAtMs = this.stage.elapsedMs()
    this.isOver = this.served.push(served) > MAX_REQUESTS
  }

  noteFleet(): void {
    this.activeAtMs = this.stage.elapsedMs()
    this.hasFleetChanged = true
  }

  /** The burst that has just ended, if one has. */
  take(): Burst | undefined {
    const faults = this.stage.faults.slice(this.faultsSeen)
    this.faultsSeen += faults.length
    this.hasFleetChanged ||= faults.length > 0
    this.isOver ||= faults.some(({ fault }) => fault.type !== 'mutate')
    const isSilent = this.stage.elapsedMs() - this.activeAtMs >= SILENCE_MS
    if (this.isOver || !isSilent || this.served.length === 0) return undefined
    const burst = { served: this.served, hasFleetChanged: this.hasFleetChanged }
    this.served = []
    this.hasFleetChanged = false
    return burst
  }
}
