import { randomUUID } from 'node:crypto'
import * as E from 'fp-ts/lib/Either.js'
import { type DecodeError, decodeError } from '../../core/objects/codecs.js'
import type { LoadedScenario } from '../../sim/scenario/load.js'
import { playScenario } from '../../sim/scenario/player.js'
import type { ScenarioResult } from '../../sim/scenario/results/result.js'
import { loadOptionsOf, type RunOptions, stageOptionsOf } from '../../sim/scenario/run.js'
import { createSimulation, type Simulation } from '../../sim/world/simulation.js'
import type { StageOptions } from '../../sim/world/stage.js'
import { Sources } from '../scenarios/sources.js'
import { MODEL_LAG_MS, SERVED_ACCESS } from './fleet.js'

interface Played {
  readonly simulation: Simulation
  readonly result: ScenarioResult
}

export function loadOne(
  file: string,
  workingFolder: string,
  options: RunOptions,
): E.Either<DecodeError, LoadedScenario> {
  const { controllerNames, invariantNames } = loadOptionsOf(options)
  const [loaded, second] = new Sources(workingFolder).scenarios(file, controllerNames, invariantNames)
  if (loaded && !second) return loaded
  return E.left(decodeError([{ path: [], message: `${file} holds several scenarios; name one of them` }]))
}

/**
 * Plays the steps so that they end at the present: clients would misread leases and ages from the
 * future. Only playing tells how long they take, so a first play measures that.
 */
export function playUntilNow(
  loaded: LoadedScenario,
  options: RunOptions & Pick<StageOptions, 'collect'>,
): Played {
  const stageOptions = {
    ...stageOptionsOf(loaded.scenario, options),
    modelLagMs: MODEL_LAG_MS,
    access: SERVED_ACCESS,
    collect: options.collect,
  }
  const playFrom = (startMs: number): Played => {
    const simulation = createSimulation(stageOptions, startMs, randomUUID)
    return {
      simulation,
      result: simulation.run(playScenario(simulation.stage, loaded, { seed: stageOptions.seed })),
    }
  }
  // Times are stored in whole seconds, so plays that start on one are alike.
  const wholeSecond = (timeMs: number): number => timeMs - (timeMs % 1000)
  const trial = playFrom(wholeSecond(Date.now()))
  if (!trial.result.passed || trial.simulation.clusters.clock.now() <= Date.now()) return trial
  return playFrom(wholeSecond(Date.now() - trial.simulation.stage.elapsedMs()))
}
