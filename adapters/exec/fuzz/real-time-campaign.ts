import * as E from 'fp-ts/lib/Either.js'
import { orThrow } from '../../../core/objects/errors/or-throw.js'
import {
  type Campaign,
  failsAlike,
  type Finding,
  findingOf,
  loadHistory,
  tallyOf,
} from '../../../sim/fuzz/campaign.js'
import { scenarioYaml } from '../../../sim/fuzz/scenario-yaml.js'
import { ShrinkRounds } from '../../../sim/fuzz/shrink-rounds.js'
import type { Timing } from '../../../sim/outside/program.js'
import { sharesDifference } from '../../../sim/scenario/end-state/differences.js'
import { TWIN_INVARIANTS } from '../../../sim/scenario/end-state/twins.js'
import type { LoadedScenario } from '../../../sim/scenario/load.js'
import type { ScenarioResult } from '../../../sim/scenario/results/result.js'
import type { Scenario } from '../../../sim/scenario/scenario.js'
import type { Answer } from '../../fuzz/messages.js'
import type { PlayTerms, Runner } from '../runner.js'
import type { Lanes } from './lanes.js'

/** How often a failure is played again, to see whether it repeats and how often. */
const REPLAYS = 3

interface Terms {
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

/** The earliest history that has failed. It is shrunk while it is played again, since both mostly wait. */
interface Suspect {
  readonly index: number
  readonly verdict: Promise<unknown>
  readonly finding: Promise<Finding>
  readonly cleared: AbortController
}

/** Plays a campaign's histories against a command. Real time does not repeat, so a failure has to. */
export class RealTimeCampaign {
  private readonly failures = new Map<number, ScenarioResult>()
  private suspect: Suspect | undefined

  constructor(
    private readonly campaign: Campaign,
    private readonly runner: Runner,
    private readonly lanes: Lanes,
    private readonly terms: Terms,
  ) {}

  async play(index: number, signal: AbortSignal): Promise<Answer> {
    const { campaign, runner } = this
    const history = campaign.history(index)
    const loaded = orThrow(`fuzz: ${history.name}`, loadHistory(campaign, history))
    const terms = { timing: this.terms.timing, signal }
    // Further histories would most likely be played in vain, and take its lanes.
    await this.suspect?.verdict
    return this.lanes.run(async () => {
      const tally = tallyOf(campaign, index)
      const first = await runner.play(loaded, { ...terms, observe: tally.observe })
      const played = tally.played(first)
      if (!played.broken) return { type: 'played', played }
      const verdict = this.repeats(loaded, first, terms)
      this.accuse(index, first, verdict, signal)
      if (await verdict) {
        this.failures.set(index, first)
        return { type: 'played', played, yaml: scenarioYaml(history) }
      }
      if (this.suspect?.index === index) this.clearSuspect()
      const unrepeated = { history: index, invariant: played.broken, message: first.failure?.message ?? '' }
      return { type: 'played', played: { ...played, broken: undefined }, unrepeated }
    })
  }

  investigate(index: number, signal: AbortSignal): Promise<Finding> {
    if (this.suspect?.index === index) return this.suspect.finding
    this.clearSuspect()
    return this.findingFrom(index, this.failures.get(index) as ScenarioResult, signal)
  }

  private async repeats(loaded: LoadedScenario, first: ScenarioResult, terms: PlayTerms): Promise<boolean> {
    for (let left = REPLAYS; left > 0; left--)
      if (failsAlike(first, await this.runner.play(loaded, terms))) return true
    return false
  }

  private accuse(index: number, first: ScenarioResult, verdict: Promise<unknown>, signal: AbortSignal): void {
    if (this.lanes.count === 1 || index > (this.suspect?.index ?? Infinity)) return
    this.clearSuspect()
    const cleared = new AbortController()
    const finding = this.findingFrom(index, first, AbortSignal.any([signal, cleared.signal]))
    // Whoever needs either of them hears what went wrong.
    void Promise.allSettled([finding])
    this.suspect = { index, verdict: Promise.allSettled([verdict]), finding, cleared }
  }

  private clearSuspect(): void {
    this.suspect?.cleared.abort()
    this.suspect = undefined
  }

  private async findingFrom(index: number, first: ScenarioResult, signal: AbortSignal): Promise<Finding> {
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
