import { inProgress, type Problem } from './problems.js'

const FIRST_PASSING_DELAY_MS = 200
const FIRST_REFUSED_DELAY_MS = 1000
const MAX_DELAY_MS = 60_000
/** About 13 s of retries: enough for a CRD to be served, or a server to restart. */
const PASSING_ATTEMPTS = 6

export const RETRYING = 'Retrying'

interface Failure {
  readonly attempts: number
  readonly retryAtMs: number
  readonly problem?: Problem
  readonly futileOn?: string
}

export type Failures = ReadonlyMap<string, Failure>

/**
 * The backoff of each failed request during one pass. A placement runs on every event, so its own
 * backoff would not keep a refused write from being sent each time.
 */
export class Retries {
  /** What the next pass starts from. A request that is no longer wanted drops out. */
  readonly failures = new Map<string, Failure>()

  constructor(
    private readonly earlier: Failures,
    private readonly nowMs: number,
  ) {}

  /** The request's last problem, if it is too early to send it again. */
  waiting(request: string): Problem | undefined {
    const failure = this.earlier.get(request)
    if (failure === undefined || failure.retryAtMs <= this.nowMs) return undefined
    this.failures.set(request, failure)
    return failure.problem
  }

  /** The problem to report. A passing one counts as progress until it has lasted. */
  failed(request: string, cause: Problem, passing: boolean): Problem {
    const attempts = this.earlier.get(request)?.attempts ?? 0
    const delayMs = Math.min(
      MAX_DELAY_MS,
      (passing ? FIRST_PASSING_DELAY_MS : FIRST_REFUSED_DELAY_MS) * 2 ** attempts,
    )
    const problem = passing && attempts < PASSING_ATTEMPTS ? inProgress(RETRYING, cause.message) : cause
    this.failures.set(request, { attempts: attempts + 1, retryAtMs: this.nowMs + delayMs, problem })
    return problem
  }

  /** Notes that a write left its object in this state, so that sending it again would change nothing. */
  markFutile(write: string, futileOn: string): void {
    this.failures.set(write, { attempts: 0, retryAtMs: Infinity, futileOn })
  }

  /** The state in which the write is futile, if any. Asking keeps the note for the next pass. */
  recallFutile(write: string): string | undefined {
    const state = this.earlier.get(write)?.futileOn
    if (state !== undefined) this.markFutile(write, state)
    return state
  }

  /** How long after the start of the pass the next retry is due; Infinity if none is. */
  nextDelayMs(): number {
    let atMs = Infinity
    for (const { retryAtMs } of this.failures.values()) atMs = Math.min(atMs, retryAtMs)
    return atMs - this.nowMs
  }
}
