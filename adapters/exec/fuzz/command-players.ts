import * as E from 'fp-ts/lib/Either.js'
import { orThrow } from '../../../core/objects/errors/or-throw.js'
import { formatDuration } from '../../../core/objects/text/terminal.js'
import { type Campaign, loadHistory } from '../../../sim/fuzz/campaign.js'
import type { Timing } from '../../../sim/outside/program.js'
import { openingOf } from '../../../sim/outside/opening.js'
import { forRealTime } from '../../../sim/outside/real-time-steps.js'
import type { LoadedScenario } from '../../../sim/scenario/load.js'
import type { RunOptions } from '../../../sim/scenario/run.js'
import type { Scenario } from '../../../sim/scenario/scenario.js'
import { type Answer, type Player, type Recipe, type Task, threw } from '../../fuzz/messages.js'
import { planFrom } from '../../fuzz/recipe.js'
import type { Command } from '../command.js'
import { Runner } from '../runner.js'
import { Lanes } from './lanes.js'
import { RealTimeCampaign } from './real-time-campaign.js'
import { type Rehearsed, rehearseWith } from './rehearse.js'

const SHOWN_NOISE = 10
/** Of the patience, while shrinking. */
const HASTY_SHARE = 0.25

interface Settings {
  readonly timing: Timing
  readonly jobs: number
  readonly shrinkMs: number
  /** Tells the user what the rehearsal has shown. */
  note(text: string): void
}

/** Gives a pool its players for `fuzz --exec`. They share one thread, since they mostly wait. */
export class CommandPlayers {
  /** A duration, if the operator has turned out to need more patience than it was given. */
  raisedPatience: string | undefined
  private readonly closing = new AbortController()
  private readonly ready: Promise<Answer>
  private runner: Runner | undefined
  private campaign: RealTimeCampaign | undefined

  constructor(
    recipe: Recipe,
    private readonly command: Command,
    private readonly settings: Settings,
  ) {
    this.ready = this.prepare(recipe).catch(threw)
  }

  open(): Player {
    const stopping = new AbortController()
    const perform = async ({ type, index }: Task): Promise<Answer> => {
      const campaign = this.campaign as RealTimeCampaign
      if (type === 'play') return campaign.play(index, stopping.signal)
      return { type: 'shrunk', finding: await campaign.investigate(index, stopping.signal) }
    }
    return {
      started: this.ready,
      ask: (task) => perform(task).catch(threw),
      stop: async () => stopping.abort(),
    }
  }

  /** Resolves once no process is left. */
  async close(): Promise<void> {
    this.closing.abort()
    await this.runner?.close()
  }

  private async prepare(recipe: Recipe): Promise<Answer> {
    let rehearsed: Rehearsed | undefined
    let written: Scenario | undefined
    const plan = await planFrom(recipe, async (loaded, run) => {
      written = loaded.scenario
      return (rehearsed = await this.rehearse(loaded, run))
    })
    if (E.isLeft(plan)) return { type: 'refused', problems: plan.left.problems }
    const { campaign, defaultRuns } = plan.right
    const tempo = rehearsed ?? (await this.rehearse(startOf(campaign), campaign.run))
    const { lullMs, mayOverlap } = tempo
    const { timing, jobs, shrinkMs } = this.settings
    const neededMs = Math.ceil((2 * lullMs) / 1000) * 1000
    if (neededMs > timing.patienceMs) this.raisedPatience = formatDuration(neededMs)
    const patienceMs = Math.max(timing.patienceMs, neededMs)
    this.campaign = new RealTimeCampaign(
      { ...campaign, history: (index) => forRealTime(campaign.history(index), written, tempo) },
      this.runner as Runner,
      new Lanes(mayOverlap ? jobs : 1),
      {
        timing: { ...timing, patienceMs, busyLimitMs: 3 * patienceMs },
        hastyPatienceMs: Math.max(HASTY_SHARE * timing.patienceMs, 2 * lullMs),
        shrinkMs,
      },
    )
    return { type: 'ready', branches: campaign.branches, defaultRuns, bound: campaign.bound }
  }

  private async rehearse(loaded: LoadedScenario, run: RunOptions): Promise<Rehearsed> {
    const { timing, jobs, note } = this.settings
    this.closing.signal.throwIfAborted()
    const runner = (this.runner = new Runner(this.command, run))
    const rehearsed = await rehearseWith(runner, loaded, { timing, jobs, signal: this.closing.signal })
    runner.baselines.mayOverlap = rehearsed.mayOverlap
    if (jobs > 1 && !rehearsed.mayOverlap)
      note(
        'the operator fails beside a copy of itself, perhaps over a port, so histories are played one at a time',
      )
    const noise = runner.baselines.noise.lines()
    for (const line of noise.slice(0, SHOWN_NOISE))
      note(`not compared, since it differs without faults: ${line}`)
    if (noise.length > SHOWN_NOISE) note(`and ${noise.length - SHOWN_NOISE} more`)
    return rehearsed
  }
}

/** Generators have no scenario to rehearse, so what their first history installs stands in for one. */
function startOf(campaign: Campaign): LoadedScenario {
  const history = forRealTime(campaign.history(0), undefined, { lateMs: 0, reactionMs: 0 })
  const loaded = orThrow(`fuzz: ${history.name}`, loadHistory(campaign, history))
  return { scenario: { ...loaded.scenario, steps: openingOf(loaded.scenario.steps) } }
}
