import type { StepFailure } from './results/result.js'
import type { Scrubber } from './results/secrets.js'
import { headingOf, openSession, playStep, setUp } from './session.js'
import type { Step } from './verbs/table.js'
import type { Setback } from './verbs/verb.js'
import { createSimulation, type Simulation } from '../world/simulation.js'
import type { Play, Stage, StageOptions } from '../world/stage.js'
import { describeStrays, strayKeys } from './end-state/differences.js'
import { type EndState, endStateOf } from './end-state/end-state.js'
import type { Twin } from './end-state/twins.js'

/** Most runs agree by now, which spares them the long wait. */
const SOON_MS = 100_000
/** Room for the longest backoff, a failover's grace period and an eviction. */
const LATE_MS = 20 * 60_000
const IDLE_LIMIT_MS = 60_000

/** How a fleet's end differs from a twin's. */
export interface Divergence extends Setback {
  readonly invariant: string
}

export function* rest(stage: Stage, durationMs: number): Play<void> {
  stage.calm()
  for (const { name } of stage.clusters()) stage.inject({ type: 'heal', cluster: name })
  yield* stage.wait(durationMs)
  yield* stage.settle(IDLE_LIMIT_MS)
}

/** Plays a twin's steps on a stage that has not been started. Gives the failure to start, if there was one. */
export function* playTwin(
  stage: Stage,
  steps: readonly Step[],
  restMs: number,
): Play<StepFailure | undefined> {
  const session = openSession(stage)
  const failure = yield* setUp(session)
  if (failure && stage.pace) return failure
  // An expectation may be about a fault that is left out here, so one that fails ends nothing.
  for (const [index, step] of steps.entries()) yield* playStep(session, step, headingOf(step, index + 1))
  yield* rest(stage, restMs)
  return failure
}

function played(steps: readonly Step[], options: StageOptions, restMs: number): Simulation {
  const simulation = createSimulation({ ...options, instances: 1 })
  simulation.clusters.allowLulls()
  simulation.run(playTwin(simulation.stage, steps, restMs))
  return simulation
}

/** Compares a fleet at rest with those that the twin's steps, and then its hurried ones, have left. */
export function divergenceOf(
  { invariant, description, leeway }: Twin,
  simulations: readonly [Simulation, Simulation, ...Simulation[]],
  scrubber: Scrubber,
): Divergence | undefined {
  // All runs' random texts are replaced in each, so that a short one which turns up by chance does so in all.
  const texts = [...new Set(simulations.flatMap(({ stage }) => stage.randomTexts))]
  const ends = simulations.map((each) => endStateOf(each, texts, leeway))
  const [end, ...baselines] = ends as [EndState, EndState]
  const keys = strayKeys(end, baselines)
  if (keys.length === 0) return undefined
  return { ...describeStrays(keys, baselines[0], end, scrubber, description), invariant }
}

/** Ends all faults of a scenario that was played, and compares the fleet with that of each twin. */
export function* compareEnds(
  twins: readonly Twin[],
  options: StageOptions,
  simulation: Simulation,
  scrubber: Scrubber,
): Play<Divergence | undefined> {
  yield* rest(simulation.stage, SOON_MS)
  const doubtful = twins.filter((twin) =>
    divergenceOf(twin, [simulation, played(twin.steps, options, SOON_MS)], scrubber),
  )
  if (doubtful.length > 0) yield* rest(simulation.stage, LATE_MS)
  for (const twin of doubtful) {
    const late = (steps: readonly Step[]): Simulation => played(steps, options, SOON_MS + LATE_MS)
    const plain = late(twin.steps)
    let found = divergenceOf(twin, [simulation, plain], scrubber)
    if (found && twin.hurried) found = divergenceOf(twin, [simulation, plain, late(twin.hurried)], scrubber)
    if (found) return found
  }
  return undefined
}
