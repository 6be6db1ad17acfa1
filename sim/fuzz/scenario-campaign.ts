import { DEFAULT_CONTROLLERS } from '../../core/controllers/registry.js'
import { invariantsToFuzz } from '../scenario/invariants.js'
import { ENDS_THE_SAME } from '../scenario/same-end.js'
import { explainFailure } from '../scenario/results/explain.js'
import type { LoadedScenario } from '../scenario/load.js'
import type { PlayOptions } from '../scenario/player.js'
import { DEFAULT_SEED, type RunOptions, simulateScenario } from '../scenario/run.js'
import type { Scenario } from '../scenario/scenario.js'
import { escapeLine } from '../../core/objects/text/terminal.js'
import { asList } from '../scenario/format/values.js'
import { durationMs } from '../../core/objects/duration.js'
import { DEFAULT_WITHIN } from '../scenario/verbs/eventually.js'
import { type Step, verbNamed, verbsIn } from '../scenario/verbs/table.js'
import { isCountedWrite } from '../world/counted-writes.js'
import { seededRandom } from '../world/random.js'
import { type Random } from '../apiserver/contract/api-server.js'
import type { Campaign } from './campaign.js'
import { faultActions } from './histories/fault-actions.js'
import { clustersIn, draw, drawSeed, swarm, timed } from './histories/history.js'
import { copyJson } from '../../core/objects/json/json-text.js'

const MAX_ADDED_FAULTS = 4
const CONTENDED_SHARE = 0.15
/** What an expectation is given on top of its own limit, for retries that have backed off. */
const PATIENCE_MS = 15 * 60_000
const FAULT_LENGTHS = ['20ms', '1s', '15s', '70s']
/** A webhook changes the end, and a lone `heal` would end one of the story's own partitions. */
const UNWANTED_ACTIONS = new Set(['webhook', 'heal'])

const pick = <A>(items: readonly A[], random: Random): A => items[Math.floor(random() * items.length)] as A

const takes = (step: Step, option: 'optional' | 'within'): boolean =>
  verbsIn(step).some((verb) => verbNamed(verb).options.includes(option))

/** The step still paces the story, but only invariants judge it. */
function lenient(step: Step): Step {
  if (!takes(step, 'optional') || 'partition' in step || 'heal' in step) return step
  // An event that a crash has lost never comes, so more patience would be wasted on it.
  if (!takes(step, 'within') || 'expectEvents' in step) return { ...step, optional: true } as Step
  const { within = DEFAULT_WITHIN } = step as { within?: string }
  return {
    ...step,
    optional: true,
    within: `${Math.ceil((durationMs(within) + PATIENCE_MS) / 60_000)}m`,
  } as Step
}

/** What ends the lasting faults that the steps leave behind. */
function endingsOf(steps: readonly Step[]): Step[] {
  return steps.flatMap((step): Step[] => {
    const { cluster } = step
    if ('partition' in step) return steps.some((each) => 'heal' in each) ? [] : [{ heal: step.partition }]
    if ('lagWatch' in step) return [{ cluster, lagWatch: '0s' }]
    return 'staleReads' in step ? [{ cluster, staleReads: '0s' }] : []
  })
}

/** Adds a fault before a step. One that lasts ends before the next expectation, which it could only defeat. */
function withFault(steps: readonly Step[], fault: readonly Step[], random: Random): readonly Step[] {
  const from = Math.floor(random() * (steps.length + 1))
  const optional = (step: Step): Step => ('wait' in step ? step : ({ ...step, optional: true } as Step))
  const start = fault.map((step, index) => (index === 0 ? timed(step, random) : optional(step)))
  const endings = endingsOf(fault).map(optional)
  const expectation = steps.findIndex((step, index) => index >= from && takes(step, 'within'))
  const to = expectation < 0 ? steps.length : expectation
  const end = endings.length > 0 ? [{ wait: pick(FAULT_LENGTHS, random) }, ...endings] : []
  return steps.toSpliced(to, 0, ...end).toSpliced(from, 0, ...start)
}

/** Plays a scenario that must pass. */
function rehearse(loaded: LoadedScenario, run: RunOptions, observe?: PlayOptions['observe']): number {
  const { failure, elapsedMs } = simulateScenario(loaded, run, observe)
  if (!failure) return elapsedMs
  const heading = `${loaded.file ?? loaded.scenario.name} must pass as it is before faults are added, and it fails:`
  throw new Error([escapeLine(heading), ...explainFailure(failure)].join('\n'))
}

interface Survey {
  readonly writes: number
  readonly kinds: readonly string[]
  /** How long after the last step the controllers still wrote. */
  readonly tailMs: number
}

function survey(loaded: LoadedScenario, run: RunOptions): Survey {
  const kinds = new Set<string>()
  let [started, writes, lastWriteMs] = [false, 0, 0]
  const endMs = rehearse(loaded, run, (moment) => {
    started ||= moment.type === 'step'
    if (moment.type !== 'request' || moment.actor !== 'controllers') return
    kinds.add(moment.request.kind)
    if (!started || !isCountedWrite(moment.request)) return
    writes++
    lastWriteMs = moment.atMs
  })
  return { writes, kinds: [...kinds].sort(), tailMs: Math.max(0, lastWriteMs - endMs) }
}

/**
 * Histories that add faults to a passing scenario, and must end as it does. The first `minimumRuns` crash
 * after each of its writes in turn. Throws if the scenario does not pass as it is.
 */
export function scenarioCampaign(
  loaded: LoadedScenario,
  { controllers, invariants, services, seed = DEFAULT_SEED }: RunOptions = {},
): Campaign & { readonly minimumRuns: number } {
  const { scenario, files } = loaded.written ?? { scenario: loaded.scenario, files: undefined }
  const run = { controllers, invariants, services }
  rehearse(loaded, run)
  const usual =
    scenario.invariants ?? invariantsToFuzz(scenario.controllers ?? DEFAULT_CONTROLLERS, invariants)
  const story = {
    ...scenario,
    invariants: [...new Set([...usual, ENDS_THE_SAME])],
    steps: scenario.steps.map(lenient),
  }
  // Whether the story survives its own faults is for the histories to find out.
  const { writes, kinds, tailMs } = survey(
    {
      ...loaded,
      scenario: { ...story, invariants: ['converges'], steps: loaded.scenario.steps.map(lenient) },
    },
    run,
  )
  // A crash that is still armed after the last step is called off.
  const tail = { wait: `${Math.ceil(tailMs / 1000) + 1}s` }
  const cutOff = new Set(scenario.steps.flatMap((step) => ('partition' in step ? [step.partition] : [])))
  const actions = Object.entries(faultActions(clustersIn(scenario, scenario.steps), kinds))
    .filter(([name]) => !UNWANTED_ACTIONS.has(name))
    .map(([, action]) => action)

  const crashing = (afterWrites: number): Scenario => ({
    ...story,
    name: `${scenario.name}, with a crash after write ${afterWrites}`,
    steps: [{ crash: { afterWrites } }, ...story.steps, tail],
  })
  const disturbed = (index: number): Scenario => {
    const random = seededRandom(seed, `history ${index}`)
    const action = swarm(actions, 0.5, random)
    let steps: readonly Step[] = story.steps
    for (let left = 1 + Math.floor(random() * MAX_ADDED_FAULTS); left > 0; left--) {
      const fault = asList(draw(action, random))
      const clashes = fault.some((step) => 'partition' in step && cutOff.has(step.partition))
      steps = withFault(steps, clashes ? [{ crash: 'now' }] : fault, random)
    }
    return {
      ...story,
      name: `${scenario.name}, history ${index} of seed ${seed}`,
      seed: drawSeed(random),
      ...(random() < CONTENDED_SHARE && { instances: Math.max(2, scenario.instances ?? 1) }),
      steps: [...steps, tail],
    }
  }
  return {
    run,
    files,
    branches: [],
    minimumRuns: writes,
    // As a file would hold it, so that what is played is what is saved.
    history: (index) => copyJson(index < writes ? crashing(index + 1) : disturbed(index)) as Scenario,
  }
}
