import * as E from 'fp-ts/lib/Either.js'
import { type AppliedFiles, inlined } from '../scenario/applied-files.js'
import { showsNothingNew } from '../scenario/end-state/differences.js'
import { ENDS_AS_CREATED } from '../scenario/end-state/twins.js'
import { type LoadedScenario, loadScenario } from '../scenario/load.js'
import type { Moment, PlayOptions } from '../scenario/player.js'
import type { ScenarioResult, StepFailure } from '../scenario/results/result.js'
import { loadOptionsOf, type RunOptions, simulateScenario } from '../scenario/run.js'
import type { DecodeError } from '../../core/objects/codecs.js'
import { orThrow } from '../../core/objects/errors/or-throw.js'
import type { Scenario } from '../scenario/scenario.js'
import { FAULT_VERBS } from '../scenario/end-state/twins.js'
import type { KubeObject } from '../../core/objects/object.js'
import { isWrite, succeeded } from '../../core/programs/wire.js'
import type { HistoryGenerator } from './histories/generator.js'
import { takes } from './rehearsal.js'
import { scenarioYaml } from './scenario-yaml.js'
import { shrink, type ShrinkDepth } from './shrink.js'

/** What an exhaustive campaign covers. */
export interface Bound {
  /** The most faults in one history. */
  readonly faults: number
  /** The requests and calls of the scenario without faults. */
  readonly requests: number
  /** All that there are within the bound. */
  readonly histories: number
}

/** Numbered histories, and what they are played with. */
export interface Campaign {
  readonly run: Omit<RunOptions, 'seed'>
  /** With the names of the features. */
  readonly branches: readonly string[]
  /** @internal As in a generator. */
  readonly features?: HistoryGenerator['features']
  /** What the paths in its histories stand for. */
  readonly files?: AppliedFiles
  /** If it is exhaustive. */
  readonly bound?: Bound
  history(index: number): Scenario
}

/** One history's outcome, as plain data that a worker can send. */
export interface Played {
  readonly index: number
  /** The broken invariant, or `expectation` for a step that failed. */
  readonly broken?: string
  /** Faults that fired, by verb. */
  readonly faults: Readonly<Record<string, number>>
  readonly branches: readonly string[]
  readonly virtualMs: number
}

export interface Finding {
  /** The history's number in its campaign. */
  readonly history: number
  readonly invariant: string
  readonly message: string
  /** The shrunk scenario, which fails in the same way under `fleetwright run`. */
  readonly yaml: string
  readonly scenario: Scenario
  readonly failure: StepFailure
  /** Only with `--exec`: in how many of its replays the scenario failed. */
  readonly repeats?: { readonly failed: number; readonly played: number }
}

const brokenIn = ({ failure }: ScenarioResult): string | undefined =>
  failure && (failure.invariant ?? 'expectation')

export const loadHistory = (campaign: Campaign, history: Scenario): E.Either<DecodeError, LoadedScenario> =>
  loadScenario(inlined(history, campaign.files), loadOptionsOf(campaign.run))

/** Counts what one play of a history reaches. */
export function tallyOf(
  campaign: Campaign,
  index: number,
): { observe(moment: Moment): void; played(result: ScenarioResult): Played } {
  const branches = new Set<string>()
  const features = Object.entries(campaign.features ?? {})
  let virtualMs = 0
  return {
    observe(moment) {
      virtualMs = moment.atMs
      if (moment.type === 'log' && campaign.branches.includes(moment.message)) branches.add(moment.message)
      if (moment.type !== 'request' || !isWrite(moment.request) || !succeeded(moment.response)) return
      const object = moment.response.body as KubeObject
      for (const [name, shows] of features)
        if (!branches.has(name) && shows(object, moment.actor)) branches.add(name)
    },
    played(result) {
      const unfired = new Set(result.unfiredFaults.map(({ step }) => step))
      const faults: Record<string, number> = {}
      for (const { verb, number, outcome } of result.steps) {
        if (FAULT_VERBS.includes(verb) && outcome === 'passed' && !unfired.has(number))
          faults[verb] = (faults[verb] ?? 0) + 1
      }
      return { index, broken: brokenIn(result), faults, branches: [...branches], virtualMs }
    },
  }
}

export function playHistory(campaign: Campaign, index: number, observe?: PlayOptions['observe']): Played {
  const history = campaign.history(index)
  const loaded = orThrow(`fuzz: ${history.name}`, loadHistory(campaign, history))
  const tally = tallyOf(campaign, index)
  const result = simulateScenario(loaded, campaign.run, (moment) => {
    tally.observe(moment)
    observe?.(moment)
  })
  return tally.played(result)
}

/** A failed step can be made to fail for a new reason by any cut, so its message counts too, but for real times. */
const signatureOf = ({ invariant, step, message }: StepFailure, realTime?: true): string =>
  invariant ?? `${step?.summary} ${realTime ? message.replace(/[\d.]+[sm]/g, '') : message}`

/** Whether a play shows the same bug as the first did. */
export function failsAlike(first: ScenarioResult, { failure, realTime }: ScenarioResult): boolean {
  if (!failure || !first.failure) return false
  if (signatureOf(failure, realTime) !== signatureOf(first.failure, realTime)) return false
  // A cut in a spec is an edit of its own, which may rightly leave traces.
  return failure.invariant !== ENDS_AS_CREATED || showsNothingNew(failure, first.failure)
}

/** A step that an invariant cut short was never seen to apply, so a fixed controller must be free to skip it. */
function withOpenEnd({ steps }: Scenario, { invariant, step: cut }: StepFailure): Scenario['steps'] {
  return steps.map((step, index) =>
    invariant && index + 1 === cut?.number && takes(step, 'optional') ? { ...step, optional: true } : step,
  )
}

/** `result` is a failure of `shrunk`. */
export function findingOf(
  index: number,
  history: Scenario,
  shrunk: Scenario,
  result: ScenarioResult,
): Finding {
  const failure = result.failure as StepFailure
  const invariant = failure.invariant ?? 'expectation'
  const name = `${invariant} is broken (${history.name})`
  const scenario = { ...shrunk, name, steps: withOpenEnd(shrunk, failure) }
  return {
    history: index,
    invariant,
    message: failure.message,
    yaml: scenarioYaml(scenario),
    scenario,
    failure,
  }
}

/** Shrinks a history that fails. The invariant is held fixed, or the story might become another bug's. */
export function investigate(campaign: Campaign, index: number, depth?: ShrinkDepth): Finding {
  const play = (scenario: Scenario): ScenarioResult | undefined => {
    const loaded = loadHistory(campaign, scenario)
    return E.isRight(loaded) ? simulateScenario(loaded.right, campaign.run) : undefined
  }
  const history = campaign.history(index)
  const first = play(history)
  const shrunk = shrink(
    history,
    (candidate) => {
      const result = first?.failure && play(candidate)
      return first && result && failsAlike(first, result) ? result.steps.length : undefined
    },
    depth,
  )
  const result = play(shrunk)
  if (!result?.failure) {
    throw new Error(
      `fuzz: ${history.name} failed once and then passed: a controller keeps state outside memory(), or reads a real clock or random numbers`,
    )
  }
  return findingOf(index, history, shrunk, result)
}
