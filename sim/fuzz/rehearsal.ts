import { DEFAULT_CONTROLLERS } from '../../core/controllers/registry.js'
import { durationMs } from '../../core/objects/duration.js'
import { escapeLine } from '../../core/objects/text/terminal.js'
import { isWrite } from '../../core/programs/wire.js'
import type { RequestFilter } from '../faults/fault.js'
import type { AppliedFiles } from '../scenario/applied-files.js'
import { invariantsToFuzz } from '../scenario/invariants.js'
import type { LoadedScenario } from '../scenario/load.js'
import type { Moment } from '../scenario/player.js'
import { explainFailure } from '../scenario/results/explain.js'
import type { ScenarioResult } from '../scenario/results/result.js'
import { type RunOptions, simulateScenario } from '../scenario/run.js'
import { HAS_PERMISSIONS, isLimited, openingLength } from '../scenario/permissions.js'
import { ENDS_THE_SAME } from '../scenario/end-state/twins.js'
import type { Scenario } from '../scenario/scenario.js'
import { DEFAULT_WITHIN } from '../scenario/verbs/eventually.js'
import { type Step, verbNamed, verbsIn } from '../scenario/verbs/table.js'
import { isCountedWrite } from '../world/counted-writes.js'

/** What an expectation is given on top of its own limit, for retries that have backed off. */
const PATIENCE_MS = 15 * 60_000

export const takes = (step: Step, option: 'optional' | 'within'): boolean =>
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

/** Requests that a fault cannot tell apart but by their turn. */
interface AlikeRequests extends Pick<RequestFilter, 'verb'> {
  readonly cluster: string
  readonly kind: string
  readonly isWrite: boolean
  count: number
}

/** A scenario made ready for faults, and what its controllers do from its first step on. */
export interface Rehearsal {
  readonly story: Scenario
  /** The first of its steps, which grant the controllers their rights. No fault goes before them. */
  readonly opening: readonly Step[]
  readonly files: AppliedFiles | undefined
  /** Lasts as long as the controllers go on writing. A fault that is still armed after the last step is called off. */
  readonly tail: Step
  /** Those that a crash counts. */
  readonly writes: number
  /** Of all requests, also those before the first step. */
  readonly kinds: readonly string[]
  /** But for Leases. */
  readonly requests: readonly AlikeRequests[]
  /** How many, by service. */
  readonly calls: ReadonlyMap<string, number>
}

/** A run of a scenario without added faults, and when its last step ended. */
export interface Survey {
  readonly moments: readonly Moment[]
  readonly endMs: number
}

/** Gives the time at which its last step ended. */
export function mustPass(loaded: LoadedScenario, { failure, elapsedMs }: ScenarioResult): number {
  if (!failure) return elapsedMs
  const heading = `${loaded.file ?? loaded.scenario.name} must pass as it is before faults are added, and it fails:`
  throw new Error([escapeLine(heading), ...explainFailure(failure)].join('\n'))
}

function alikeIn(moments: readonly Moment[]): AlikeRequests[] {
  const groups = new Map<string, AlikeRequests>()
  for (const moment of moments) {
    if ((moment.type !== 'request' && moment.type !== 'watch') || moment.request.kind === 'Lease') continue
    const { cluster, request } = moment
    const verb = moment.type === 'watch' ? 'watch' : (moment.request.verb as RequestFilter['verb'])
    const key = `${cluster} ${verb} ${request.kind}`
    const group = groups.get(key) ?? {
      cluster,
      verb,
      kind: request.kind,
      isWrite: moment.type === 'request' && isWrite(moment.request),
      count: 0,
    }
    groups.set(key, group)
    group.count++
  }
  return [...groups.values()]
}

function simulatedSurvey(loaded: LoadedScenario, run: RunOptions): Survey {
  mustPass(loaded, simulateScenario(loaded, run))
  // Whether the story survives its own faults is for the histories to find out.
  const scenario = {
    ...loaded.scenario,
    invariants: ['converges'],
    steps: loaded.scenario.steps.map(lenient),
  }
  const moments: Moment[] = []
  const result = simulateScenario({ ...loaded, scenario }, run, (moment) => {
    if (moment.type === 'step' || moment.actor === 'controllers') moments.push(moment)
  })
  return { moments, endMs: mustPass(loaded, result) }
}

/** Without a survey it plays the scenario, and throws if that does not pass as it is. */
export function rehearse(
  loaded: LoadedScenario,
  run: RunOptions,
  survey: Survey = simulatedSurvey(loaded, run),
): Rehearsal {
  const { scenario, files } = loaded.written ?? { scenario: loaded.scenario, files: undefined }
  const { endMs } = survey
  const isOwn = (moment: Moment): boolean => moment.type !== 'step' && moment.actor === 'controllers'
  const firstStep = survey.moments.findIndex(({ type }) => type === 'step')
  const moments = firstStep < 0 ? [] : survey.moments.slice(firstStep).filter(isOwn)
  const kinds = new Set(
    survey.moments
      .filter(isOwn)
      .flatMap((moment) => (moment.type === 'request' ? [moment.request.kind] : [])),
  )
  const isEffect = (moment: Moment): boolean =>
    moment.type === 'call' || (moment.type === 'request' && isCountedWrite(moment.request))
  const effects = moments.filter(isEffect)
  const tailSeconds = Math.ceil(Math.max(0, (effects.at(-1)?.atMs ?? 0) - endMs) / 1000) + 1
  const calls = new Map<string, number>()
  for (const each of effects)
    if (each.type === 'call') calls.set(each.service, (calls.get(each.service) ?? 0) + 1)
  const usual =
    scenario.invariants ?? invariantsToFuzz(scenario.controllers ?? DEFAULT_CONTROLLERS, run.invariants)
  const steps = scenario.steps.map(lenient)
  const rights = !scenario.invariants && isLimited(scenario) ? [HAS_PERMISSIONS] : []
  return {
    story: {
      ...scenario,
      invariants: [...new Set([...usual, ...rights, ENDS_THE_SAME])],
      steps,
    },
    opening: steps.slice(0, openingLength(loaded.scenario)),
    files,
    tail: { wait: `${tailSeconds}s` },
    writes: effects.filter(({ type }) => type === 'request').length,
    kinds: [...kinds].sort(),
    requests: alikeIn(moments.filter(({ atMs }) => atMs < endMs + 1000 * tailSeconds)),
    calls,
  }
}

/** A history that asks no more of the story's account than faults do. */
export function keepingRights({ story, opening }: Rehearsal, history: Scenario): Scenario {
  if (!isLimited(story)) return history
  const steps = [...opening, ...history.steps.filter((step) => !opening.includes(step))]
  if ((story.instances ?? 1) > 1 || (history.instances ?? 1) === 1) return { ...history, steps }
  // The account of a single instance need not have the rights for an election.
  const { serviceAccount, ...unlimited } = history
  return { ...unlimited, clusters: history.clusters.map(({ serviceAccount, ...cluster }) => cluster), steps }
}
