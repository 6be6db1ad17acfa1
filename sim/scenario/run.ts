import { anything, decode, struct } from '../../core/objects/codecs.js'
import type { Controller } from '../../core/programs/controller.js'
import { Checker } from '../invariants/checker.js'
import { invariantList } from '../invariants/invariant-list.js'
import type { Invariant } from '../invariants/invariant.js'
import { invariantsByName, invariantsFor, mayJudgeWrites } from './invariants.js'
import { twinsOf } from './end-state/twins.js'
import { compareEnds } from './same-end.js'
import { createSimulation } from '../world/simulation.js'
import type { StageOptions } from '../world/stage.js'
import { controllerList, controllersByName, DEFAULT_CONTROLLERS } from '../../core/controllers/registry.js'
import { type LoadedScenario, type LoadOptions, loadScenario, parseScenario } from './load.js'
import { type PlayOptions, playScenario } from './player.js'
import type { ScenarioResult } from './results/result.js'
import { tableOf } from '../../core/routing/written-routing.js'
import { type Scenario, seedCodec } from './scenario.js'
import { orThrow } from '../../core/objects/errors/or-throw.js'

export const DEFAULT_SEED = 1

export interface RunOptions {
  /** Controllers that the scenario may name in its `controllers`, beside the built-in ones. */
  readonly controllers?: readonly Controller[]
  /** Checked beside the built-in ones, unless the scenario lists its `invariants`. */
  readonly invariants?: readonly Invariant[]
  /** Replaces the scenario's seed. */
  readonly seed?: number
  /** Handlers for the outside services that controllers `call`. */
  readonly services?: StageOptions['services']
}

export const runOptions = struct(
  {},
  { controllers: controllerList, invariants: invariantList, seed: seedCodec, services: anything },
)

export const controllerNames = ({ controllers }: RunOptions): readonly string[] => [
  ...controllersByName(controllers).keys(),
]

export const loadOptionsOf = (options: RunOptions): LoadOptions => ({
  controllerNames: controllerNames(options),
  invariantNames: [...invariantsByName(options.invariants).keys()],
})

/** What a stage, simulated or real, needs in order to play the scenario. */
export function stageOptionsOf(
  scenario: Scenario,
  { controllers = [], seed, services }: RunOptions,
): StageOptions {
  const available = controllersByName(controllers)
  const names = scenario.controllers ?? DEFAULT_CONTROLLERS
  return {
    clusters: scenario.clusters,
    controllers: names.flatMap((name) => available.get(name) ?? []),
    seed: seed ?? scenario.seed ?? DEFAULT_SEED,
    services,
    routing: tableOf(scenario.routing),
    instances: scenario.instances,
    serviceAccount: scenario.serviceAccount,
  }
}

export function simulateScenario(
  loaded: LoadedScenario,
  options: RunOptions,
  observe?: PlayOptions['observe'],
  { grantAndNote, pulse }: Pick<StageOptions, 'grantAndNote'> & { pulse?: (elapsedMs: number) => void } = {},
): ScenarioResult {
  const stageOptions = { ...stageOptionsOf(loaded.scenario, options), grantAndNote }
  const simulation = createSimulation(stageOptions)
  if (!mayJudgeWrites(options.invariants))
    simulation.clusters.allowLulls(
      observe &&
        ((cluster, request, response) =>
          observe({
            type: 'request',
            actor: 'system',
            cluster,
            request,
            response,
            atMs: simulation.stage.elapsedMs(),
          })),
    )
  const checker = new Checker(
    simulation,
    invariantsFor(loaded.scenario.invariants, stageOptions.controllers, options.invariants),
  )
  const twins = twinsOf(loaded.scenario).filter(
    ({ invariant }) => !options.invariants?.some(({ name }) => name === invariant),
  )
  return simulation.run(
    playScenario(simulation.stage, loaded, {
      seed: stageOptions.seed,
      observe,
      checker,
      compareEnds:
        twins.length > 0
          ? ({ journal }) => compareEnds(twins, stageOptions, simulation, journal.scrubber)
          : undefined,
    }),
    pulse && (() => pulse(simulation.stage.elapsedMs())),
  )
}

/**
 * Plays a scenario, given as data or as YAML text, on the simulator. A step that fails is reported in
 * the result; a scenario that is not valid throws, with all of its problems.
 */
export function runScenario(scenario: Scenario | string, options: RunOptions = {}): ScenarioResult {
  orThrow('runScenario', decode(runOptions, options))
  const loadOptions = loadOptionsOf(options)
  const loaded =
    typeof scenario === 'string'
      ? parseScenario({ file: 'scenario', text: scenario }, loadOptions)
      : loadScenario(scenario, loadOptions)
  return simulateScenario(orThrow('runScenario', loaded), options)
}
