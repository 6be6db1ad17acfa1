import * as E from 'fp-ts/lib/Either.js'
import { detached } from '../../core/objects/json/wire-value.js'
import { describeUnknown } from '../../core/objects/text/nearest.js'
import { renderError } from '../../core/objects/errors/render.js'
import {
  decode,
  decodeError,
  mapOf,
  nonEmptyText,
  type Problem,
  struct,
  text,
} from '../../core/objects/codecs.js'
import { type Kind, type KubeObject, type Reference, refOf } from '../../core/objects/object.js'
import type { PartBody } from '../../core/objects/typed/bodies.js'
import { definitionIn, type ReferenceTo, type Typed } from '../../core/objects/typed/typed-kind.js'
import { checked } from '../../core/programs/misfits.js'
import type { RoutingConfig } from '../../core/routing/config.js'
import type { Controller } from '../../core/programs/controller.js'
import { type EventCounts, noEvents } from '../../core/runtime/io/statistics.js'
import { Checker } from '../invariants/checker.js'
import type { BuiltInInvariant, FleetState, Invariant } from '../invariants/invariant.js'
import { invariantsByName, invariantsFor, mayJudgeWrites } from './invariants.js'
import { TWIN_INVARIANTS } from './end-state/twins.js'
import { createSimulation } from '../world/simulation.js'
import type { ClusterSpec, Play, StageOptions } from '../world/stage.js'
import { controllersByName, DEFAULT_CONTROLLERS } from '../../core/controllers/registry.js'
import { explainErrors, explainFailure, explainNotes } from './results/explain.js'
import { Journal } from './results/journal.js'
import { loadManifests, loadScenario } from './load.js'
import type { LogRecord, StepFailure, StepNote, UnfiredFault } from './results/result.js'
import { tableOf } from '../../core/routing/written-routing.js'
import { DEFAULT_SEED, runOptions } from './run.js'
import { orThrow } from '../../core/objects/errors/or-throw.js'
import { stepCodec } from './scenario.js'
import {
  breachOf,
  endOpening,
  failureOf,
  headingOf,
  openSession,
  playCheckedStep,
  rightsBreach,
  setUp,
  unfiredFaults,
} from './session.js'
import { judgesRights } from './permissions.js'
import { durationMs } from '../../core/objects/duration.js'
import { DEFAULT_WITHIN, neverIdle } from './verbs/eventually.js'
import { type Answer, readCollection, readObject } from './verbs/reads.js'
import {
  type OptionsOf,
  type Step,
  type ValueOf,
  type VerbName,
  verbNames,
  type Verbs,
} from './verbs/table.js'
import type { StepContext } from './verbs/verb.js'
import { duration } from './format/values.js'

export interface SimulateOptions {
  /** The first is the hub. By default there is one cluster, `hub`. */
  readonly clusters?: readonly (string | ClusterSpec)[]
  /** Controllers, or the names of built-in ones; `['placement']` by default. */
  readonly controllers?: readonly (Controller | string)[]
  /** Invariants, or the names of built-in ones; none by default. A method throws once one is broken. */
  readonly invariants?: readonly (Invariant | string)[]
  /** How many processes run the controllers; 1 by default. More of them contend for a Lease. */
  readonly instances?: number
  /** `namespace/name`. The controllers have only its RBAC rights, and `settle` throws if they lack one. */
  readonly serviceAccount?: string
  /** Decides the order of delivery; 1 by default. */
  readonly seed?: number
  /** Handlers for the outside services that controllers `call`. */
  readonly services?: StageOptions['services']
  /** Which clusters serve which kinds, for `routed` and for events. A router may be a function. */
  readonly routing?: RoutingConfig
}

export interface FleetReadOptions {
  /** The hub by default. */
  readonly cluster?: string
  readonly namespace?: string
}

/** The verbs that take a part of an object, and what may stand for a field that is absent. */
interface Gaps {
  readonly apply: never
  readonly patch: null
  readonly expect: null
}

export type VerbMethods<Result = void> = {
  readonly [V in keyof Verbs]: V extends keyof Gaps
    ? <A extends ValueOf<V> = ValueOf<V>, T = KubeObject>(
        value: PartBody<A, T, Gaps[V]>,
        options?: OptionsOf<V>,
      ) => Result
    : (value: ValueOf<V>, options?: OptionsOf<V>) => Result
}

/** A simulated fleet. Each scenario verb is a method, which throws if its step fails. */
export interface Fleet extends VerbMethods {
  /** What `services` gave: the fakes, with any state beside their handlers. */
  readonly services: FleetState['services']
  /** Lets time pass until the controllers are idle, and throws if they are not within the limit (5m). Invariants about rest are judged here. */
  settle(within?: string): void
  /** The object as it is now, or undefined if there is none. No time passes. */
  get<A extends KubeObject = KubeObject, T = KubeObject>(
    reference: ReferenceTo<T> & Typed<A>,
    options?: FleetReadOptions,
  ): A | undefined
  /** The objects as they are now; of every namespace, unless one is given. No time passes. */
  list<A extends KubeObject = KubeObject>(
    kind: Kind & Typed<A>,
    options?: FleetReadOptions & { readonly labelSelector?: string },
  ): readonly A[]
  /** The last 5,000 lines that controllers logged, with the errors that they threw. */
  logs(): readonly LogRecord[]
  /** The faults so far that have touched no request or watch. */
  unfiredFaults(): readonly UnfiredFault[]
  /** The expectations so far that passed on a terminating object which they did not ask for. */
  notes(): readonly StepNote[]
  /** What became of the events that the controllers have recorded since they last started. */
  eventCounts(): Readonly<EventCounts>
  /** The sum of a counter's or gauge's series that have these labels, since the controllers last started; undefined if there is none. */
  metric(name: string, labels?: Readonly<Record<string, string>>): number | undefined
  /** Virtual milliseconds since the start. */
  elapsedMs(): number
}

const placeFields = { cluster: nonEmptyText, namespace: nonEmptyText }
const kindFields = { apiVersion: nonEmptyText, kind: nonEmptyText }
const getArguments = struct(
  { reference: struct({ ...kindFields, name: nonEmptyText }, {}, 'keep'), options: struct({}, placeFields) },
  {},
)
const listArguments = struct(
  { kind: struct(kindFields, {}, 'keep'), options: struct({}, { ...placeFields, labelSelector: text }) },
  {},
)

const metricArguments = struct({ name: nonEmptyText, labels: mapOf(text) }, {})

function stageOptionsOf({
  clusters = ['hub'],
  controllers = DEFAULT_CONTROLLERS,
  routing,
  instances,
  serviceAccount,
  invariants,
  ...rest
}: SimulateOptions): StageOptions {
  if (!Array.isArray(clusters) || !Array.isArray(controllers)) {
    throw new TypeError('simulate: clusters and controllers must be lists')
  }
  const builtIn = controllersByName()
  const resolved = controllers.map((controller: Controller | string) => {
    const found = typeof controller === 'string' ? builtIn.get(controller) : controller
    if (found || typeof controller !== 'string') return found as Controller
    throw new TypeError(
      `simulate: controllers: ${describeUnknown('controller', controller, [...builtIn.keys()])}`,
    )
  })
  orThrow('simulate', decode(runOptions, { ...rest, controllers: resolved }))
  const specs = clusters.map((cluster: unknown) =>
    typeof cluster === 'string' ? { name: cluster } : cluster,
  )
  const stepless = {
    version: 1,
    name: 'simulate',
    instances,
    serviceAccount,
    clusters: specs,
    steps: [],
    ...(routing !== undefined && { routing }),
  }
  const { scenario } = orThrow('simulate', loadScenario(stepless, { controllerNames: [] }))
  return {
    ...rest,
    clusters: scenario.clusters,
    instances,
    serviceAccount,
    controllers: resolved,
    routing: tableOf(scenario.routing),
    seed: rest.seed ?? DEFAULT_SEED,
  }
}

function invariantsOf(
  { invariants = [] }: SimulateOptions,
  { controllers }: StageOptions,
): readonly BuiltInInvariant[] {
  if (!Array.isArray(invariants)) throw new TypeError('simulate: invariants must be a list')
  const given = invariants as NonNullable<SimulateOptions['invariants']>
  const own = given.filter((each) => typeof each !== 'string')
  orThrow('simulate', decode(runOptions, { invariants: own }))
  const names = given.map((each) => (typeof each === 'string' ? each : each.name))
  const known = [...invariantsByName(own).keys()]
  const unknown = names.find((name) => !known.includes(name))
  if (unknown !== undefined)
    throw new TypeError(`simulate: invariants: ${describeUnknown('invariant', unknown, known)}`)
  const twinned = TWIN_INVARIANTS.find((name) => given.includes(name))
  if (twinned)
    throw new TypeError(
      `simulate: invariants: ${twinned} plays the steps twice, so it needs runScenario or fuzz`,
    )
  return invariantsFor(names, controllers, own)
}

export function checkedStep(verb: VerbName, value: unknown, options: object | undefined): Step {
  const given = detached({ ...options, [verb]: value ?? null }, `fleet.${verb}: an argument`)
  const step = orThrow(`fleet.${verb}`, decode(stepCodec, given))
  const problems: Problem[] = []
  const loaded = loadManifests(step, [], (problem) => problems.push(problem)) as Step
  return orThrow(`fleet.${verb}`, problems.length > 0 ? E.left(decodeError(problems)) : E.right(loaded))
}

/** Starts a simulated fleet and lets it settle. Time is virtual, so nothing needs to be awaited. */
export function simulate(options: SimulateOptions = {}): Fleet {
  const stageOptions = stageOptionsOf(options)
  const simulation = createSimulation(stageOptions)
  const { stage } = simulation
  const session = openSession(stage, new Journal(false))
  const checker = new Checker(simulation, invariantsOf(options, stageOptions))
  if (!mayJudgeWrites(options.invariants)) simulation.clusters.allowLulls()
  let stepCount = 0

  const throwIf = (failure: StepFailure | undefined): void => {
    if (!failure) return
    const lines = [
      ...explainFailure(failure),
      ...explainErrors({ errors: session.journal.errors(), failure }),
      ...explainNotes(session).flatMap((line) => ['', line]),
    ]
    throw new Error([...lines, '', `Seed: ${stageOptions.seed}`].join('\n'))
  }
  const method = (verb: VerbName) => (value: unknown, stepOptions?: object) => {
    const step = checkedStep(verb, value, stepOptions)
    throwIf(simulation.run(playCheckedStep(session, checker, step, headingOf(step, ++stepCount))).failure)
  }
  const read = <A>(
    caller: string,
    place: FleetReadOptions,
    play: (context: StepContext) => Play<Answer<A>>,
  ): A => {
    const { cluster = stage.hub, namespace } = place
    const objection = session.roster.requireKnown(cluster)
    if (objection) throw new TypeError(`${caller}: options.cluster: ${objection}`)
    const answer = simulation.run(play({ ...session, cluster, namespace }))
    if (E.isLeft(answer)) throw new Error(`${caller}: ${renderError(answer.left)}`)
    return answer.right
  }

  throwIf(simulation.run(checker.guard(setUp(session))) ?? breachOf(session, checker))
  return {
    ...(Object.fromEntries(verbNames.map((verb) => [verb, method(verb)])) as Record<
      VerbName,
      ReturnType<typeof method>
    >),
    settle(within = DEFAULT_WITHIN) {
      const withinMs = durationMs(orThrow('fleet.settle: within', decode(duration, within)))
      endOpening(session)
      const idle = simulation.run(checker.guard(stage.settle(withinMs)))
      if (judgesRights(options.invariants)) throwIf(simulation.run(rightsBreach(session)))
      if (idle) simulation.run(checker.guard(checker.awaitRestUnderFaults()))
      throwIf(breachOf(session, checker) ?? (idle ? undefined : failureOf(session, neverIdle(within))))
    },
    get<A>(named: unknown, place: FleetReadOptions = {}) {
      const reference = named as Reference
      const ref = refOf(reference)
      orThrow('fleet.get', decode(getArguments, { reference: ref, options: place }))
      const { object } = read('fleet.get', place, (context) => readObject(context, ref))
      return checked(object, definitionIn(reference), place.cluster ?? stage.hub) as A | undefined
    },
    list<A>(listed: Kind, place: FleetReadOptions & { readonly labelSelector?: string } = {}) {
      orThrow('fleet.list', decode(listArguments, { kind: listed, options: place }))
      const { namespace, labelSelector } = place
      const collection = { apiVersion: listed.apiVersion, kind: listed.kind, namespace, labelSelector }
      const objects = read('fleet.list', place, (context) => readCollection(context, collection))
      return objects.map((object) => checked(object, definitionIn(listed), place.cluster ?? stage.hub) as A)
    },
    services: stage.services as Fleet['services'],
    logs: () => session.journal.logs(),
    unfiredFaults: () => unfiredFaults(session),
    notes: () => [...session.notes],
    eventCounts: () => ({ ...(stage.statistics()?.events ?? noEvents()) }),
    metric(name, labels = {}) {
      orThrow('fleet.metric', decode(metricArguments, { name, labels }))
      return stage.statistics()?.metrics.total(name, labels)
    },
    elapsedMs: () => stage.elapsedMs(),
  }
}
