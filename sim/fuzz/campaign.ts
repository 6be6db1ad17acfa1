import * as E from 'fp-ts/lib/Either.js'
import { type AppliedFiles, inlined } from '../scenario/applied-files.js'
import { showsNothingNew } from '../scenario/end-state/differences.js'
import { ENDS_AS_CREATED } from '../scenario/end-state/twins.js'
import { loadScenario } from '../scenario/load.js'
import type { PlayOptions } from '../scenario/player.js'
import type { ScenarioResult, StepFailure } from '../scenario/results/result.js'
import { loadOptionsOf, type RunOptions, simulateScenario } from '../scenario/run.js'
import { orThrow } from '../../core/objects/errors/or-throw.js'
import type { Scenario } from '../scenario/scenario.js'
import { FAULT_VERBS } from './histories/fault-actions.js'
import type { KubeObject } from '../../core/objects/object.js'
import { isWrite, succeeded } from '../../core/programs/wire.js'
import type { HistoryGenerator } from './histories/generator.js'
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
}

const brokenIn = ({ failure }: ScenarioResult): string | undefined =>
  failure && (failure.invariant ?? 'expectation')

export function playHistory(campaign: Campaign, index: number, observe?: PlayOptions['observe']): Played {
  const history = campaign.history(index)
  const loaded = orThrow(
    `fuzz: ${history.name}`,
    loadScenario(inlined(history, campaign.files), loadOptionsOf(campaign.run)),
  )
  const branches = new Set<string>()
  const features = Object.entries(campaign.features ?? {})
  let virtualMs = 0
  const result = simulateScenario(loaded, campaign.run, (moment) => {
    virtualMs = moment.atMs
    if (moment.type === 'log' && campaign.branches.includes(moment.message)) branches.add(moment.message)
    if (moment.type === 'request' && isWrite(moment.request) && succeeded(moment.response)) {
      const object = moment.response.body as KubeObject
      for (const [name, shows] of features)
        if (!branches.has(name) && shows(object, moment.actor)) branches.add(name)
    }
    observe?.(moment)
  })
  const unfired = new Set(result.unfiredFaults.map(({ step }) => step))
  const faults: Record<string, number> = {}
  for (const { verb, number, outcome } of result.steps) {
    if (FAULT_VERBS.includes(verb) && outcome === 'passed' && !unfired.has(number))
      faults[verb] = (faults[verb] ?? 0) + 1
  }
  return { index, broken: brokenIn(result), faults, branches: [...branches], virtualMs }
}

/** Shrinks a history that fails. The invariant is held fixed, or the story might become another bug's. */
export function investigate(campaign: Campaign, index: number, depth?: ShrinkDepth): Finding {
  const play = (scenario: Scenario): ScenarioResult | undefined => {
    const loaded = loadScenario(inlined(scenario, campaign.files), loadOptionsOf(campaign.run))
    return E.isRight(loaded) ? simulateScenario(loaded.right, campaign.run) : undefined
  }
  // A failed step can be made to fail for a new reason by any cut, so its message is held fixed too.
  const signature = (result: ScenarioResult | undefined): string | undefined =>
    result?.failure?.invariant ??
    (result?.failure && `${result.failure.step?.summary} ${result.failure.message}`)
  const history = campaign.history(index)
  const first = play(history)
  const wanted = signature(first)
  // A cut in a spec is an edit of its own, which may rightly leave traces.
  const staysTrue = ({ failure }: ScenarioResult): boolean =>
    wanted !== ENDS_AS_CREATED || (!!failure && !!first?.failure && showsNothingNew(failure, first.failure))
  const shrunk = shrink(
    history,
    (candidate) => {
      const result = wanted === undefined ? undefined : play(candidate)
      return result && signature(result) === wanted && staysTrue(result) ? result.steps.length : undefined
    },
    depth,
  )
  const failure = play(shrunk)?.failure
  if (!failure) {
    throw new Error(
      `fuzz: ${history.name} failed once and then passed: a controller keeps state outside memory(), or reads a real clock or random numbers`,
    )
  }
  const invariant = failure.invariant ?? 'expectation'
  const scenario = { ...shrunk, name: `${invariant} is broken (${history.name})` }
  return {
    history: index,
    invariant,
    message: failure.message,
    yaml: scenarioYaml(scenario),
    scenario,
    failure,
  }
}
