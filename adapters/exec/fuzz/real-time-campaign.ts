import { orThrow } from '../../../core/objects/errors/or-throw.js'
import { type Campaign, failsAlike, type Finding, loadHistory, tallyOf } from '../../../sim/fuzz/campaign.js'
import { scenarioYaml } from '../../../sim/fuzz/scenario-yaml.js'
import type { LoadedScenario } from '../../../sim/scenario/load.js'
import type { ScenarioResult } from '../../../sim/scenario/results/result.js'
import type { Answer } from '../../fuzz/messages.js'
import type { PlayTerms, Runner } from '../runner.js'
import { Investigator, REPLAYS, type Terms } from './investigator.js'
import type { Lanes } from './lanes.js'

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
  private readonly investigator: Investigator
  private suspect: Suspect | undefined

  constructor(
    private readonly campaign: Campaign,
    private readonly runner: Runner,
    private readonly lanes: Lanes,
    private readonly terms: Terms,
  ) {
    this.investigator = new Investigator(campaign, runner, lanes, terms)
  }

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
    return this.investigator.findingFrom(index, this.failures.get(index) as ScenarioResult, signal)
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
    const finding = this.investigator.findingFrom(index, first, AbortSignal.any([signal, cleared.signal]))
    // Whoever needs either of them hears what went wrong.
    void Promise.allSettled([finding])
    this.suspect = { index, verdict: Promise.allSettled([verdict]), finding, cleared }
  }

  private clearSuspect(): void {
    this.suspect?.cleared.abort()
    this.suspect = undefined
  }
}
