import { copyJson } from '../../core/objects/json/json-text.js'
import type { Random } from '../apiserver/contract/api-server.js'
import { isExpectation } from '../scenario/end-state/twins.js'
import { asList } from '../scenario/format/values.js'
import type { LoadedScenario } from '../scenario/load.js'
import { DEFAULT_SEED, type RunOptions } from '../scenario/run.js'
import type { Scenario } from '../scenario/scenario.js'
import type { Step } from '../scenario/verbs/table.js'
import { seededRandom } from '../world/random.js'
import type { Campaign } from './campaign.js'
import { faultActions } from './histories/fault-actions.js'
import { callFaultActions, hardFaultActions, withLeaseIfNeeded } from './histories/hard-faults.js'
import { clustersIn, draw, drawSeed, pick, swarm, timed } from './histories/history.js'
import { keepingRights, type Rehearsal, rehearse, takes } from './rehearsal.js'

const MAX_ADDED_FAULTS = 4
const MAX_HARD_FAULTS = 2
const MAX_STALE_RESTARTS = 3
const HARD_SHARE = 0.5
const CONTENDED_SHARE = 0.15
const FAULT_LENGTHS = ['20ms', '1s', '15s', '70s']
/** A webhook changes the end, and a lone `heal` would end one of the story's own partitions. */
const UNWANTED_ACTIONS = new Set(['webhook', 'heal'])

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

/** What adds a few faults to steps, aimed at the scenario's clusters and at what its controllers do. */
export function faultsFor(
  scenario: Scenario,
  { kinds, calls }: Rehearsal,
): (steps: readonly Step[], random: Random, hard: Random) => readonly Step[] {
  const clusters = clustersIn(scenario, scenario.steps)
  const cutOff = new Set(scenario.steps.flatMap((step) => ('partition' in step ? [step.partition] : [])))
  const actions = Object.entries(faultActions(clusters, kinds))
    .filter(([name]) => !UNWANTED_ACTIONS.has(name))
    .map(([, action]) => action)

  const hardActions = hardFaultActions(clusters, kinds, [...calls.keys()])
  const callActions = callFaultActions([...calls.keys()])
  const withFaults = (
    plain: readonly Step[],
    pool: typeof hardActions,
    most: number,
    random: Random,
  ): readonly Step[] => {
    const action = swarm(pool, 0.5, random)
    let steps = plain
    for (let left = 1 + Math.floor(random() * most); left > 0; left--) {
      const fault = asList(draw(action, random))
      const clashes = fault.some((step) => 'partition' in step && cutOff.has(step.partition))
      steps = withFault(steps, clashes ? [{ crash: 'now' }] : fault, random)
    }
    return steps
  }
  return (plain, random, hard) => {
    const usual = withFaults(plain, actions, MAX_ADDED_FAULTS, random)
    const harder = hard() < HARD_SHARE ? withFaults(usual, hardActions, MAX_HARD_FAULTS, hard) : usual
    // Calls are few beside requests, and would rarely be hit.
    return calls.size > 0 && hard() < HARD_SHARE ? withFaults(harder, callActions, 1, hard) : harder
  }
}

/**
 * Where the story has come to rest, the controllers restart on a cache from before its last edits. They then catch
 * up, or restart again and so never hear what lay between.
 */
function staleRestartsOf(scenario: Scenario, story: Scenario, tail: Step): Scenario[] {
  const { steps } = story
  const rests = steps.flatMap((step, index) => {
    const next = steps[index + 1]
    return isExpectation(step) && !(next && isExpectation(next)) ? [index + 1] : []
  })
  const crash: Step = { crash: 'now' }
  return rests.slice(0, MAX_STALE_RESTARTS).flatMap((count) =>
    [[], [crash]].map((again) => {
      const fault = [{ staleReads: '45s' }, crash, { wait: '1s' }, { staleReads: '0s' }, ...again]
      return {
        ...story,
        name: `${scenario.name}, with a stale restart after step ${count}`,
        steps: [...steps.toSpliced(count, 0, ...fault), tail],
      }
    }),
  )
}

/**
 * Histories that add faults to a passing scenario, and must end as it does. The first `minimumRuns` crash
 * after each of its writes and calls in turn. Throws if the scenario does not pass as it is.
 */
export function scenarioCampaign(
  loaded: LoadedScenario,
  { controllers, invariants, services, seed = DEFAULT_SEED }: RunOptions = {},
  rehearsed?: Rehearsal,
): Campaign & { readonly minimumRuns: number } {
  const run = { controllers, invariants, services }
  const rehearsal = rehearsed ?? rehearse(loaded, run)
  const { story, files, tail, writes, calls } = rehearsal
  const { scenario } = loaded
  const withFaults = faultsFor(scenario, rehearsal)
  const crashes = writes + [...calls.values()].reduce((sum, count) => sum + count, 0)

  const crashing = (count: number): Scenario => ({
    ...story,
    name: `${scenario.name}, with a crash after ${count > writes ? `call ${count - writes}` : `write ${count}`}`,
    steps: [
      { crash: count > writes ? { afterCalls: count - writes } : { afterWrites: count } },
      ...story.steps,
      tail,
    ],
  })
  // The controllers then never hear of the edit, and must find it for themselves.
  const missingAnEdit = story.steps.flatMap((step, index): Scenario[] =>
    'apply' in step || 'patch' in step || 'delete' in step
      ? [
          {
            ...story,
            name: `${scenario.name}, with a crash after step ${index + 1}`,
            steps: [...story.steps.toSpliced(index + 1, 0, { crash: 'now' }), tail],
          },
        ]
      : [],
  )
  const aimed = [...missingAnEdit, ...staleRestartsOf(scenario, story, tail)]
  const disturbed = (index: number): Scenario => {
    const [random, hard] = [
      seededRandom(seed, `history ${index}`),
      seededRandom(seed, `hard faults ${index}`),
    ]
    const steps = withFaults(story.steps, random, hard)
    return withLeaseIfNeeded({
      ...story,
      name: `${scenario.name}, history ${index} of seed ${seed}`,
      seed: drawSeed(random),
      ...(random() < CONTENDED_SHARE && { instances: Math.max(2, scenario.instances ?? 1) }),
      steps: [...steps, tail],
    })
  }
  return {
    run,
    files,
    branches: [],
    minimumRuns: crashes,
    // As a file would hold it, so that what is played is what is saved.
    history: (index) =>
      copyJson(
        keepingRights(
          rehearsal,
          index < crashes ? crashing(index + 1) : (aimed[index - crashes] ?? disturbed(index)),
        ),
      ) as Scenario,
  }
}
