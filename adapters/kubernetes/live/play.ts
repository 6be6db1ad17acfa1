import { checkerOfStage } from '../../../sim/invariants/checker.js'
import type { LoadedScenario } from '../../../sim/scenario/load.js'
import { type PlayOptions, playScenario } from '../../../sim/scenario/player.js'
import type { ScenarioResult } from '../../../sim/scenario/results/result.js'
import { type RunOptions, stageOptionsOf } from '../../../sim/scenario/run.js'
import { World } from '../../../sim/world/world.js'
import { RealClusters, type Site } from './real-clusters.js'

export { preflight } from './preflight.js'

/** Plays a scenario on the clusters that `preflight` found. Nothing runs on after it, and nothing is cleaned up. */
export async function playOnSites(
  loaded: LoadedScenario,
  sites: readonly Site[],
  options: RunOptions & { readonly signal?: AbortSignal },
  observe?: PlayOptions['observe'],
): Promise<ScenarioResult> {
  const stageOptions = stageOptionsOf(loaded.scenario, options)
  const clusters = new RealClusters(sites)
  try {
    options.signal?.throwIfAborted()
    const stage = new World(stageOptions, clusters)
    const checker = checkerOfStage(stage, loaded.scenario.invariants)
    const play = playScenario(stage, loaded, { seed: stageOptions.seed, observe, checker })
    return { ...(await clusters.run(play, options.signal)), realTime: true }
  } finally {
    clusters.close()
  }
}
