import { own, setOwn } from '../../core/objects/json/fields.js'
import type { Bound, Finding, Played } from './campaign.js'

export interface FuzzResult {
  readonly seed: number
  readonly histories: number
  /** A campaign stops at its first failing history, so there is one at most. */
  readonly findings: readonly Finding[]
  /** Faults that fired, by verb. */
  readonly faults: Readonly<Record<string, number>>
  /** How many histories reached each rare branch; 0 for one that none did. */
  readonly branches: Readonly<Record<string, number>>
  readonly virtualMs: number
  /** The bound of an exhaustive campaign. It is covered once as many `histories` have been played. */
  readonly exhaustive?: Bound
}

/** Adds histories up as they finish, in any order. */
export class Summary {
  histories = 0
  private virtualMs = 0
  private readonly faults: Record<string, number> = {}
  private readonly branches: Record<string, number>

  constructor(
    branches: readonly string[],
    private readonly bound?: Bound,
  ) {
    this.branches = Object.fromEntries(branches.map((branch) => [branch, 0]))
  }

  add({ faults, branches, virtualMs }: Played): void {
    this.histories++
    this.virtualMs += virtualMs
    for (const [verb, count] of Object.entries(faults)) this.faults[verb] = (this.faults[verb] ?? 0) + count
    for (const branch of branches) setOwn(this.branches, branch, (own(this.branches, branch) ?? 0) + 1)
  }

  result(seed: number, findings: readonly Finding[]): FuzzResult {
    const { histories, branches, virtualMs } = this
    const faults = Object.fromEntries(Object.entries(this.faults).sort())
    return {
      seed,
      histories,
      findings,
      faults,
      branches: { ...branches },
      virtualMs,
      ...(this.bound && { exhaustive: this.bound }),
    }
  }
}
