import { SimulatedClusters } from './simulated-clusters.js'
import type { Play, StageOptions } from './stage.js'
import { World } from './world.js'

const TURNS_A_PULSE = 64

export interface Simulation {
  readonly stage: World
  readonly clusters: SimulatedClusters
  /** Plays to the end, in virtual time. It blocks, so `pulse` is the caller's only sign of life. */
  run<A>(play: Play<A>, pulse?: () => void): A
}

/**
 * `startMs` is the virtual date at the start; the default is fixed, so that runs repeat. Clusters that are
 * served need `newClusterUid`, or two of one name and seed would pass for one cluster.
 */
export function createSimulation(
  options: StageOptions,
  startMs?: number,
  newClusterUid?: () => string,
): Simulation {
  const clusters = new SimulatedClusters(options.seed, startMs, newClusterUid, options)
  const { clock } = clusters
  let turns = 0
  const run = <A>(play: Play<A>, pulse?: () => void): A => {
    for (let step = play.next(); ; step = play.next()) {
      if (step.done) return step.value
      const { until, deadlineMs } = step.value
      while (!until()) {
        if (++turns % TURNS_A_PULSE === 0) pulse?.()
        if (clock.fireNext(deadlineMs)) continue
        clock.advanceTo(deadlineMs)
        break
      }
    }
  }
  return { stage: new World(options, clusters), clusters, run }
}
