import * as E from 'fp-ts/lib/Either.js'
import {
  type Campaign,
  failsAlike,
  type Finding,
  findingOf,
  loadHistory,
} from '../../../sim/fuzz/campaign.js'
import { ShrinkRounds } from '../../../sim/fuzz/shrink-rounds.js'
import type { Timing } from '../../../sim/outside/program.js'
import { sharesDifference } from '../../../sim/scenario/end-state/differences.js'
import { TWIN_INVARIANTS } from '../../../sim/scenario/end-state/twins.js'
import type { ScenarioResult } from '../../../sim/scenario/results/result.js'
import type { Scenario } from '../../../sim/scenario/scenario.js'
import type { PlayTerms, Runner } from '../runner.js'
import type { Lanes } from './lanes.js'

/** How often a failure is played again, to see whether it repeats and how often. */
export const REPLAYS = 3

export interface Terms {
  readonly timing: Timing
  /** For shrinking, whose result is checked with the full patience. */
  readonly hastyPatienceMs: number
  readonly shrinkMs: number
}

/** A scenario with the plays in which it failed as its history did. */
interface Replayed {
  readonly scenario: Scenario
  readonly failures: readonly ScenarioResult[]
}

/** A hasty play has not learnt which of its own fields differ anyway, so another difference proves nothing. */
function stillShows(first: ScenarioResult, later: ScenarioResult): boolean {
  const [earlier, now] = [first.failure, later.failure]
  if (!earlier || !now || !failsAlike(first, later)) return false
  return !TWIN_INVARIANTS.includes(now.invariant ?? '') || sharesDifference(now, earlier)
}

/** Shrinks a history that failed in real time, and counts how often the result fails alike. */
export class Investigator {
  constructor(
    private readonly campaign: Campaign,
    private readonly runner: Runner,
    private readonly lanes: Lanes,
    private readonly terms: Terms,
  ) {}

  async findingFrom(index: number, first: ScenarioResult, signal: AbortSignal): Promise<Finding> {
    const history = this.campaign.history(index)
    const replayed = async (scenario: Scenario): Promise<Replayed> => {
      const terms = { timing: this.terms.timing, signal }
      const results = await Promise.all(Array.from({ length: REPLAYS }, () => this.replay(scenario, terms)))
      return {
        scenario,
        failures: results.flatMap((each) => (each && failsAlike(first, each) ? [each] : [])),
      }
    }
    const shrunk = await this.shrink(history, first, signal)
    let best = await replayed(shrunk)
    // A cut that leaves a failure to chance is no gain.
    if (2 * best.failures.length < REPLAYS && shrunk.steps.length < history.steps.length) {
      const whole = await replayed(history)
      if (whole.failures.length >= best.failures.length) best = whole
    }
    const [result] = best.failures
    const finding = findingOf(index, history, result ? best.scenario : history, result ?? first)
    return { ...finding, repeats: { failed: best.failures.length, played: REPLAYS } }
  }

  private async shrink(history: Scenario, first: ScenarioResult, signal: AbortSignal): Promise<Scenario> {
    const { timing, hastyPatienceMs, shrinkMs } = this.terms
    const rounds = new ShrinkRounds(history, first.steps.length)
    const budget = AbortSignal.timeout(shrinkMs)
    const terms = {
      timing: { ...timing, patienceMs: hastyPatienceMs },
      signal: AbortSignal.any([signal, budget]),
      isHasty: true,
    }
    for (;;) {
      // One lane is the history's own, while it is played again.
      const { best, next } = rounds.round(Math.max(1, this.lanes.count - 1))
      if (next.length === 0 || budget.aborted) return best
      const tried = await Promise.allSettled(
        next.map(async (candidate) => {
          const result = await this.replay(candidate, terms)
          rounds.note(candidate, result && stillShows(first, result) ? result.steps.length : undefined)
        }),
      )
      for (const each of tried) if (each.status === 'rejected' && !budget.aborted) throw each.reason
    }
  }

  /** Undefined if cuts have left no valid scenario. */
  private async replay(scenario: Scenario, terms: PlayTerms): Promise<ScenarioResult | undefined> {
    const loaded = loadHistory(this.campaign, scenario)
    return E.isRight(loaded) ? this.lanes.run(() => this.runner.play(loaded.right, terms)) : undefined
  }
}
