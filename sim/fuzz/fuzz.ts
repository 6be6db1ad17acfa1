import { anything, decode, integer, nonEmptyText, refined, struct } from '../../core/objects/codecs.js'
import { invariantList } from '../invariants/invariant-list.js'
import { controllerList, controllersByName, DEFAULT_CONTROLLERS } from '../../core/controllers/registry.js'
import { invariantsFor, invariantsToFuzz } from '../scenario/invariants.js'
import { type LoadedScenario, loadScenario, parseScenario } from '../scenario/load.js'
import { DEFAULT_SEED, loadOptionsOf, type RunOptions } from '../scenario/run.js'
import { orThrow } from '../../core/objects/errors/or-throw.js'
import { type Scenario, seedCodec } from '../scenario/scenario.js'
import { type Campaign, investigate, playHistory } from './campaign.js'
import { generatorList } from './histories/generator-list.js'
import type { HistoryGenerator } from './histories/generator.js'
import { generateHistory } from './histories/history.js'
import { builtInGenerators } from './histories/placement/all/generators.js'
import { rehearse, type Survey } from './rehearsal.js'
import { scenarioCampaign } from './scenario-campaign.js'
import { type FuzzResult, Summary } from './summary.js'
import { serviceNames, servicesFrom } from '../../core/runtime/io/services.js'
import { exhaustiveCampaign, MAX_EXHAUSTIVE_FAULTS } from './exhaustive.js'
import { varyCampaign } from './vary-campaign.js'
import { asList, oneOrMany } from '../scenario/format/values.js'

const DEFAULT_RUNS = 200

export interface FuzzOptions extends Omit<RunOptions, 'seed'> {
  /** They take turns. Those for placements are the default, unless there are `controllers` and none is named `placement`. */
  readonly generators?: readonly HistoryGenerator[]
  /** In place of generators: a passing scenario, as data or as YAML text, to add faults to. */
  readonly scenario?: Scenario | string
  /** How many histories to play; by default 200, or as many more as a scenario's crashes need. */
  readonly runs?: number
  /** With a scenario, in place of `runs`: plays every choice of up to this many faults at its requests. */
  readonly exhaustive?: number
  /** With a scenario: custom kinds whose objects it edits, from their schemas. Each is `Kind` or `Kind.group`. */
  readonly vary?: string | readonly string[]
  /** Decides every history; 1 by default. */
  readonly seed?: number
}

export interface Plan {
  readonly campaign: Campaign
  readonly defaultRuns: number
}

export const includesPlacement = (controllers: RunOptions['controllers'] = []): boolean =>
  controllers.some(({ name }) => name === 'placement')

const fuzzOptions = refined(
  struct(
    {},
    {
      generators: refined(generatorList, (all) =>
        all.length > 0 ? undefined : 'needs at least one generator',
      ),
      scenario: anything,
      controllers: controllerList,
      invariants: invariantList,
      services: anything,
      runs: integer(1),
      exhaustive: integer(1, MAX_EXHAUSTIVE_FAULTS),
      vary: oneOrMany(nonEmptyText),
      seed: seedCodec,
    },
  ),
  ({ generators, scenario, controllers, exhaustive, vary, runs }) => {
    if (vary && (scenario === undefined || exhaustive))
      return 'vary needs a scenario, and does not go with exhaustive'
    if (exhaustive && (scenario === undefined || runs))
      return 'exhaustive needs a scenario, and takes no runs'
    if (scenario !== undefined) return generators && 'give generators or a scenario, not both'
    const hasHistories = generators || !controllers?.length || includesPlacement(controllers)
    return hasHistories ? undefined : 'controllers need generators or a scenario'
  },
)

/** @internal Exported because tests play single histories. */
export function campaignOf({
  generators = builtInGenerators,
  seed = DEFAULT_SEED,
  controllers,
  invariants,
  services,
}: FuzzOptions): Campaign {
  const names = controllers?.length ? controllers.map(({ name }) => name) : undefined
  const serviceList = serviceNames(servicesFrom(services))
  const available = controllersByName(controllers)
  return {
    run: { controllers, invariants, services },
    branches: [
      ...new Set(
        generators.flatMap(({ branches = [], features = {} }) => [...branches, ...Object.keys(features)]),
      ),
    ],
    features: Object.fromEntries(generators.flatMap(({ features = {} }) => Object.entries(features))),
    history(index) {
      const generator = generators[index % generators.length] as HistoryGenerator
      const history = generateHistory(generator, seed, index, serviceList)
      const isBuiltIn = builtInGenerators.includes(generator)
      const running = history.controllers ?? names ?? (isBuiltIn ? DEFAULT_CONTROLLERS : undefined)
      if (!running) return history
      const checked = invariantsToFuzz(running, invariants, isBuiltIn)
      const usual = invariantsFor(
        undefined,
        running.flatMap((name) => available.get(name) ?? []),
        invariants,
      )
      // Listed, so that a finding fails under `fleetwright run` too.
      return {
        ...(checked.length > usual.length && { invariants: checked }),
        ...history,
        controllers: running,
      }
    },
  }
}

/** `survey` is of an operator that cannot be simulated. */
export function planOf(options: FuzzOptions, scenario?: LoadedScenario, survey?: Survey): Plan {
  if (!scenario) return { campaign: campaignOf(options), defaultRuns: DEFAULT_RUNS }
  const { controllers, invariants, services, exhaustive, vary, seed = DEFAULT_SEED } = options
  const rehearsed = survey && rehearse(scenario, options, survey)
  if (vary) {
    const campaign = varyCampaign(
      scenario,
      asList(vary),
      { controllers, invariants, services, seed },
      rehearsed,
    )
    return { campaign, defaultRuns: DEFAULT_RUNS }
  }
  if (exhaustive) {
    const campaign = exhaustiveCampaign(
      scenario,
      { controllers, invariants, services },
      exhaustive,
      seed,
      rehearsed,
    )
    return { campaign, defaultRuns: campaign.bound.histories }
  }
  const campaign = scenarioCampaign(scenario, { controllers, invariants, services, seed }, rehearsed)
  return { campaign, defaultRuns: Math.max(DEFAULT_RUNS, campaign.minimumRuns) }
}

/** @internal Exported because tests bring their own campaigns. */
export function runCampaign(campaign: Campaign, runs: number, seed: number): FuzzResult {
  const summary = new Summary(campaign.branches, campaign.bound)
  for (let index = 0; index < runs; index++) {
    const played = playHistory(campaign, index)
    summary.add(played)
    if (played.broken) return summary.result(seed, [investigate(campaign, index)])
  }
  return summary.result(seed, [])
}

function scenarioIn(options: FuzzOptions): LoadedScenario | undefined {
  const { scenario } = options
  if (scenario === undefined) return undefined
  const loaded =
    typeof scenario === 'string'
      ? parseScenario({ file: 'scenario', text: scenario }, loadOptionsOf(options))
      : loadScenario(scenario, loadOptionsOf(options))
  return orThrow('fuzz', loaded)
}

/** Plays generated histories until one breaks an invariant, and shrinks that one to a short scenario. */
export function fuzz(options: FuzzOptions = {}): FuzzResult {
  orThrow('fuzz', decode(fuzzOptions, options))
  const { campaign, defaultRuns } = planOf(options, scenarioIn(options))
  return runCampaign(campaign, options.runs ?? defaultRuns, options.seed ?? DEFAULT_SEED)
}
