import {
  anything,
  type Codec,
  decode,
  integer,
  listOf,
  mapOf,
  nonEmptyText,
  refined,
  satisfying,
  struct,
} from '../../core/objects/codecs.js'
import { controllerList } from '../scenario/controllers.js'
import { DEFAULT_SEED, orThrow, type RunOptions } from '../scenario/run.js'
import { seedCodec } from '../scenario/scenario.js'
import { type Campaign, investigate, playHistory } from './campaign.js'
import type { HistoryGenerator } from './generator.js'
import { generateHistory } from './history.js'
import { type FuzzResult, Summary } from './summary.js'

export const DEFAULT_RUNS = 200

export interface FuzzOptions extends Omit<RunOptions, 'seed'> {
  /** They take turns. */
  readonly generators: readonly HistoryGenerator[]
  /** How many histories to play; 200 by default. */
  readonly runs?: number
  /** Decides every history; 1 by default. */
  readonly seed?: number
}

const arbitrary = satisfying(
  'a fast-check arbitrary',
  {},
  (x) => typeof x === 'object' && x !== null && 'generate' in x,
)
const actions = refined(mapOf(arbitrary), (all) =>
  Object.keys(all).length > 0 ? undefined : 'needs at least one action',
)
const setting = satisfying(
  'a scenario without version and name, or an arbitrary of one',
  {},
  (x) => typeof x === 'object' && x !== null && ('clusters' in x || 'generate' in x),
)

export const generatorList = refined(
  listOf(
    struct(
      { name: nonEmptyText, setting, actions },
      { maxActions: integer(1, 1000), branches: listOf(nonEmptyText) },
    ),
  ),
  (generators) => (generators.length > 0 ? undefined : 'needs at least one generator'),
) as Codec<unknown> as Codec<readonly HistoryGenerator[]>

const fuzzOptions = struct(
  { generators: generatorList },
  {
    controllers: controllerList,
    invariants: anything,
    services: anything,
    runs: integer(1),
    seed: seedCodec,
  },
)

export function campaignOf({
  generators,
  seed = DEFAULT_SEED,
  controllers,
  invariants,
  services,
}: FuzzOptions): Campaign {
  const names = controllers?.length ? controllers.map(({ name }) => name) : undefined
  return {
    run: { controllers, invariants, services },
    branches: [...new Set(generators.flatMap(({ branches = [] }) => branches))],
    history(index) {
      const history = generateHistory(generators[index % generators.length] as HistoryGenerator, seed, index)
      return names && !history.controllers ? { ...history, controllers: names } : history
    },
  }
}

export function runCampaign(campaign: Campaign, runs: number, seed: number): FuzzResult {
  const summary = new Summary(campaign.branches)
  for (let index = 0; index < runs; index++) {
    const played = playHistory(campaign, index)
    summary.add(played)
    if (played.broken) return summary.result(seed, [investigate(campaign, index)])
  }
  return summary.result(seed, [])
}

/** Plays generated histories until one breaks an invariant, and shrinks that one to a short scenario. */
export function fuzz(options: FuzzOptions): FuzzResult {
  orThrow('fuzz', decode(fuzzOptions, options))
  return runCampaign(campaignOf(options), options.runs ?? DEFAULT_RUNS, options.seed ?? DEFAULT_SEED)
}
