import { valueAt } from '../../core/objects/json/fields.js'
import type { KubeObject } from '../../core/objects/object.js'
import type { Scenario } from './scenario.js'
import type { Scrubber } from './results/secrets.js'
import { headingOf, openSession, playStep, setUp } from './session.js'
import { asList } from './format/values.js'
import { type Step, verbNamed, verbsIn } from './verbs/table.js'
import type { Setback } from './verbs/verb.js'
import { createSimulation, type Simulation } from '../world/simulation.js'
import type { Play, Stage, StageOptions } from '../world/stage.js'
import { describeStrays, strayKeys } from './end-state/differences.js'
import { type EndState, endStateOf } from './end-state/end-state.js'

export const ENDS_THE_SAME = 'ends-the-same'

/** Most runs agree by now, which spares them the long wait. */
const SOON_MS = 100_000
/** Room for the longest backoff, a failover's grace period and an eviction. */
const LATE_MS = 20 * 60_000
const IDLE_LIMIT_MS = 60_000
const PASSING_FAULTS = new Set([
  'crash',
  'lagWatch',
  'staleReads',
  'expireWatches',
  'failRequests',
  'delayRequests',
  'failCalls',
  'pause',
])

/** Webhooks and the partitions that a story insists on are its setting: the user's steps respond to them. */
function isDisturbance(step: Step): boolean {
  if ('partition' in step || 'heal' in step) return step.optional === true || step.instance !== undefined
  return verbsIn(step).some((verb) => PASSING_FAULTS.has(verb))
}

/** The time for which a fault was held back still passes. */
const withoutFaults = (steps: readonly Step[]): Step[] =>
  steps.flatMap((step) => {
    if (!isDisturbance(step)) return [step]
    return step.afterRequests ? [{ wait: '0s', afterRequests: step.afterRequests }] : []
  })

/**
 * The story as controllers see it that are held up whenever no expectation waits for them: no time passes,
 * and they miss an object that is replaced or deleted before the next expectation.
 */
function hurried(steps: readonly Step[]): Step[] {
  const superseded = new Set<string>()
  const urgent = steps.filter((step) => !('wait' in step || 'expectQuiet' in step))
  const seen = urgent.toReversed().map((step): Step => {
    const keyOf = (object: KubeObject): string => {
      const { namespace = step.namespace ?? 'default', name } = object.metadata
      return JSON.stringify([step.cluster, valueAt(step, 'manager'), object.kind, namespace, name])
    }
    if (verbsIn(step).some((verb) => verbNamed(verb).options.includes('within'))) superseded.clear()
    // A patch builds on what was applied before it.
    if ('patch' in step) superseded.delete(keyOf(step.patch))
    const written = (
      'apply' in step ? asList(step.apply) : 'delete' in step ? asList(step.delete) : []
    ) as readonly KubeObject[]
    const apply = written.filter((object) => !superseded.has(keyOf(object)))
    for (const object of written) superseded.add(keyOf(object))
    return { ...step, ...('apply' in step && { apply }), afterRequests: undefined }
  })
  return seen.reverse()
}

function* rest(stage: Stage, durationMs: number): Play<void> {
  stage.calm()
  for (const { name } of stage.clusters()) stage.inject({ type: 'heal', cluster: name })
  yield* stage.wait(durationMs)
  yield* stage.settle(IDLE_LIMIT_MS)
}

function played(steps: readonly Step[], options: StageOptions, restMs: number): Simulation {
  const simulation = createSimulation({ ...options, instances: 1 })
  const session = openSession(simulation.stage)
  simulation.run(setUp(session))
  // An expectation may be about a fault that is left out here, so one that fails ends nothing.
  for (const [index, step] of steps.entries())
    simulation.run(playStep(session, step, headingOf(step, index + 1)))
  simulation.run(rest(simulation.stage, restMs))
  return simulation
}

/** All runs' random texts are replaced in each, so that a short one which turns up by chance does so in all. */
function endsOf(
  simulations: readonly Simulation[],
): [end: EndState, baseline: EndState, ...others: EndState[]] {
  const texts = [...new Set(simulations.flatMap(({ stage }) => stage.randomTexts))]
  return simulations.map((each) => endStateOf(each, texts)) as [EndState, EndState]
}

function straysOf(...simulations: Simulation[]): string[] {
  const [end, ...baselines] = endsOf(simulations)
  return strayKeys(end, baselines)
}

/** Ends all faults of a scenario that was played, and compares the fleet with that of a run without them. */
export function* compareEnds(
  scenario: Scenario,
  options: StageOptions,
  simulation: Simulation,
  scrubber: Scrubber,
): Play<Setback | undefined> {
  const steps = withoutFaults(scenario.steps)
  yield* rest(simulation.stage, SOON_MS)
  if (straysOf(simulation, played(steps, options, SOON_MS)).length === 0) return undefined

  yield* rest(simulation.stage, LATE_MS)
  const plain = played(steps, options, SOON_MS + LATE_MS)
  if (straysOf(simulation, plain).length === 0) return undefined
  // What slowness alone brings about is a race in the story, and no fault's doing.
  const [end, ...baselines] = endsOf([simulation, plain, played(hurried(steps), options, SOON_MS + LATE_MS)])
  const keys = strayKeys(end, baselines)
  return keys.length === 0 ? undefined : describeStrays(keys, baselines[0], end, scrubber)
}
