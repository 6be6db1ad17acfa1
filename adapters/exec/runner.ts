import { randomInt, randomUUID } from 'node:crypto'
import { Checker, checkerOfStage } from '../../sim/invariants/checker.js'
import { install } from '../../sim/outside/opening.js'
import { OutsideOperator } from '../../sim/outside/outside-operator.js'
import type { Timing } from '../../sim/outside/program.js'
import { withoutDefaultControllers } from '../../sim/outside/real-time-steps.js'
import { twinsOf } from '../../sim/scenario/end-state/twins.js'
import { invariantsFor } from '../../sim/scenario/invariants.js'
import type { LoadedScenario } from '../../sim/scenario/load.js'
import { type PlayOptions, playScenario } from '../../sim/scenario/player.js'
import type { ScenarioResult } from '../../sim/scenario/results/result.js'
import { type RunOptions, stageOptionsOf } from '../../sim/scenario/run.js'
import { playTwin } from '../../sim/scenario/same-end.js'
import type { Scenario } from '../../sim/scenario/scenario.js'
import type { Step } from '../../sim/scenario/verbs/table.js'
import { createSimulation, type Simulation } from '../../sim/world/simulation.js'
import type { Play, StageOptions } from '../../sim/world/stage.js'
import { SERVED_ACCESS } from '../server/fleet.js'
import { RealTime } from '../server/http/real-time.js'
import { startAtOwnDoor } from '../server/scripting/own-door.js'
import { Baselines, type Run } from './baselines.js'
import { type Command, startCommand } from './command.js'

export interface PlayTerms {
  readonly timing: Timing
  /** Ends the play, which then rejects. */
  readonly signal: AbortSignal
  /** A mistake is cheap, so the end is compared with fewer runs. */
  readonly isHasty?: boolean
  readonly observe?: PlayOptions['observe']
  /** Is given the simulation of a play that has passed. */
  keep?(simulation: Simulation): void
}

/** A failure of the start would otherwise read as one after the last step. */
function withStartNamed(result: ScenarioResult, { steps }: Scenario): ScenarioResult {
  if (!result.failure || result.steps.length > 0 || steps.length === 0) return result
  const { invariant, message, ...failure } = result.failure
  return { ...result, failure: { ...failure, message: `before the first step, ${message}` } }
}

/** Plays scenarios in real time, with a command as their operator. It remembers the runs that ends are compared with. */
export class Runner {
  readonly baselines: Baselines = new Baselines()
  private readonly closing = new AbortController()
  private readonly plays = new Set<Promise<unknown>>()

  constructor(
    private readonly command: Command,
    private readonly options: RunOptions,
  ) {}

  async play(loaded: LoadedScenario, terms: PlayTerms): Promise<ScenarioResult> {
    const { timing, isHasty, observe, keep } = terms
    const scenario = withoutDefaultControllers(loaded.scenario)
    const { invariants } = this.options
    const stageOptions = stageOptionsOf(scenario, this.options)
    const twins = twinsOf(scenario).filter((twin) => !invariants?.some(({ name }) => name === twin.invariant))
    const compareEnds = await this.baselines.prepare(scenario, twins, {
      timing,
      isHasty,
      playTwin: (steps, restMs) => this.playTwin(scenario, steps, timing, restMs),
    })
    return this.stage(stageOptions, scenario.steps, terms, function* (run) {
      const { simulation } = run
      const checked = invariantsFor(scenario.invariants, stageOptions.controllers, invariants)
      const result = yield* playScenario(simulation.stage, loaded, {
        seed: stageOptions.seed,
        observe,
        checker: new Checker(simulation, checked),
        compareEnds: twins.length > 0 ? ({ journal }) => compareEnds(run, journal.scrubber) : undefined,
      })
      if (result.passed) keep?.(simulation)
      return { ...withStartNamed(result, scenario), realTime: true }
    })
  }

  /** Undefined if the operator did not start, or died: such a run shows nothing. */
  playTwin(
    scenario: Scenario,
    steps: readonly Step[],
    timing: Timing,
    restMs: number = timing.quietMs,
  ): Promise<Simulation | undefined> {
    // With the same seed, what an operator derives from a uid would pass for stable.
    const options = { ...stageOptionsOf(scenario, this.options), instances: 1, seed: randomInt(2 ** 31) }
    return this.stage(options, steps, { timing, signal: this.closing.signal }, function* ({ simulation }) {
      const checker = checkerOfStage(simulation.stage, scenario.invariants)
      const failure = yield* checker.guard(playTwin(simulation.stage, steps, restMs))
      return failure || checker.violation ? undefined : simulation
    })
  }

  /** Ends every play, and resolves once none of their processes is left. */
  async close(): Promise<void> {
    this.closing.abort()
    await Promise.allSettled(this.plays)
  }

  private async stage<A>(
    options: StageOptions,
    steps: readonly Step[],
    { timing, signal }: PlayTerms,
    play: (run: Run) => Play<A>,
  ): Promise<A> {
    const failure = new AbortController()
    const ending = AbortSignal.any([signal, this.closing.signal, failure.signal])
    ending.throwIfAborted()
    const simulation = createSimulation({ access: SERVED_ACCESS, ...options }, Date.now(), randomUUID)
    const report = (thrown: unknown): void => failure.abort(thrown)
    const time = new RealTime(simulation.clusters.clock, report)
    const site = { simulation, time, report, closings: new Set<Promise<void>>() }
    const operator = new OutsideOperator(
      simulation,
      timing,
      (reporter) =>
        startAtOwnDoor(site, reporter, (door) =>
          startCommand(this.command, () => door.addresses().kubeconfig, {
            printed: (line) => time.run(() => reporter.printed(line)),
            ended: (how) => time.run(() => reporter.ended(how)),
          }),
        ),
      options.instances,
    )
    const dismiss = async (): Promise<void> => {
      operator.dismiss()
      await Promise.all(site.closings)
    }
    let sequel: Promise<void> | undefined
    const handOver: Run['handOver'] = (work) => (sequel = dismiss().then(work))
    function* whole(): Play<A> {
      yield* install(simulation.stage, steps)
      return yield* play({ simulation, time, handOver })
    }
    const playing: Promise<A> = time.play(whole(), ending).finally(async () => {
      time.stop()
      await Promise.allSettled([dismiss(), sequel])
      this.plays.delete(playing)
    })
    this.plays.add(playing)
    return playing
  }
}
