import { decode } from '../../../core/objects/codecs.js'
import { duration, durationMs } from '../../../core/objects/duration.js'
import { orThrow } from '../../../core/objects/errors/or-throw.js'
import { ADMINISTRATOR } from '../../../sim/apiserver/contract/identity.js'
import { checkerOfStage } from '../../../sim/invariants/checker.js'
import { OutsideOperator } from '../../../sim/outside/outside-operator.js'
import type { Gate, Program, Reporter, Timing } from '../../../sim/outside/program.js'
import { checkedStep, type VerbMethods } from '../../../sim/scenario/fleet.js'
import { explainErrors, explainFailure } from '../../../sim/scenario/results/explain.js'
import { Journal } from '../../../sim/scenario/results/journal.js'
import type { StepFailure, UnfiredFault } from '../../../sim/scenario/results/result.js'
import {
  breachOf,
  failureOf,
  headingOf,
  openSession,
  playCheckedStep,
  unfiredFaults,
} from '../../../sim/scenario/session.js'
import { idleLimitOf, neverIdle } from '../../../sim/scenario/verbs/eventually.js'
import { type VerbName, verbNames } from '../../../sim/scenario/verbs/table.js'
import type { Simulation } from '../../../sim/world/simulation.js'
import type { Play } from '../../../sim/world/stage.js'
import { openDoor } from '../door.js'
import { failureReporter, logProblems, type ServedFleet } from '../fleet.js'
import { RealTime } from '../http/real-time.js'
import { callWebhooksOf } from '../webhooks/webhook-calls.js'
import type { OperatorFunction } from './operator-function.js'
import { startFunction } from './start-function.js'

/** The addresses of a served fleet are fixed. */
const WITHOUT_METHOD: readonly VerbName[] = ['join', 'leave']

/** A served fleet on which each scenario verb is a method, which rejects if its step fails. Faults hit its clients. */
export interface ScriptableFleet extends ServedFleet, Omit<VerbMethods<Promise<void>>, 'join' | 'leave'> {
  /** Starts an operator and waits until it is idle. From then on faults hit it alone, and `crash` restarts it. */
  run(operator: OperatorFunction): Promise<void>
  /** Waits until the clients are idle, and rejects if they are not within the limit. */
  settle(within?: string): Promise<void>
  /** The faults so far that have touched no request or watch. */
  unfiredFaults(): readonly UnfiredFault[]
}

interface Options {
  readonly port: number
  readonly timing: Timing
  /** Whether a crash has controllers to hit. */
  readonly hasControllers: boolean
  log(line: string): void
}

export async function serveScriptably(simulation: Simulation, options: Options): Promise<ScriptableFleet> {
  const { port, timing, log } = options
  const { stage, clusters } = simulation
  const report = failureReporter(log)
  const time = new RealTime(clusters.clock, report)
  logProblems(stage, log)
  let gate: Gate | undefined
  // Until a method is called no fault can hit a request, while a watch may last until one does.
  let isScripted = false
  const door = await openDoor(
    simulation,
    { port, time, gate: () => (isScripted ? gate : { watch: gate?.watch }) },
    report,
  ).catch((thrown) => {
    time.stop()
    throw thrown
  })
  const servers = stage.clusters().map(({ name }) => clusters.server(name))
  const stopCalling = callWebhooksOf(servers, time, report)
  const admitAnybody = (reporter: Reporter): Program => {
    // What came since a crash has nobody to answer it.
    door.cutConnections()
    // A scenario's account is its controllers', and not everybody's.
    const signed = <A extends object>(request: A): A => ({ identity: ADMINISTRATOR, ...request })
    gate = {
      send: (cluster, request, answer) => reporter.send(cluster, signed(request), answer),
      watch: (cluster, request, deliver) => reporter.watch(cluster, signed(request), deliver),
    }
    return {
      isAnybody: true,
      kill: door.cutConnections,
      probe: (answer) => time.afterInput(() => answer(false)),
    }
  }
  let operator = new OutsideOperator(simulation, timing, admitAnybody)
  time.run(() => stage.start())

  const session = openSession(stage, new Journal(false))
  const closings = new Set<Promise<void>>()
  let checker: ReturnType<typeof checkerOfStage> | undefined
  let stepCount = 0
  const perform = async (play: Play<StepFailure | undefined>): Promise<void> => {
    isScripted = true
    const failure = await time.play(play)
    if (!failure) return
    const errors = explainErrors({ errors: session.journal.errors(), failure })
    throw new Error([...explainFailure(failure), ...errors].join('\n'))
  }
  function* settle(within: string): Play<StepFailure | undefined> {
    const wait = stage.settle(durationMs(within))
    const idle = yield* checker?.guard(wait) ?? wait
    return breachOf(session, checker) ?? (idle ? undefined : failureOf(session, neverIdle(within)))
  }
  function* take(verb: VerbName, value: unknown, stepOptions?: object): Play<StepFailure | undefined> {
    const step = checkedStep(verb, value, stepOptions)
    if (verb === 'crash' && !checker && !options.hasControllers)
      throw new TypeError('fleet.crash: there is nothing to restart; start the operator with fleet.run')
    return (yield* playCheckedStep(session, checker, step, headingOf(step, ++stepCount))).failure
  }
  const methods = verbNames
    .filter((verb) => !WITHOUT_METHOD.includes(verb))
    .map((verb) => [verb, (value: unknown, stepOptions?: object) => perform(take(verb, value, stepOptions))])
  return {
    ...(Object.fromEntries(methods) as VerbMethods<Promise<void>>),
    ...door.addresses(),
    async run(start) {
      if (typeof start !== 'function') throw new TypeError('fleet.run: operator must be a function')
      if (checker) throw new TypeError('fleet.run: an operator is running already')
      checker = checkerOfStage(stage, undefined)
      gate = undefined
      operator = new OutsideOperator(simulation, timing, (reporter) =>
        startFunction(start, reporter, { simulation, time, report, closings }),
      )
      time.run(() => stage.start())
      await perform(settle(idleLimitOf(stage)))
    },
    settle: async (within = idleLimitOf(stage)) =>
      perform(settle(orThrow('fleet.settle: within', decode(duration, within)))),
    unfiredFaults: () => unfiredFaults(session),
    async close() {
      time.stop()
      stopCalling()
      operator.dismiss()
      await Promise.all([door.close(), ...closings])
    },
  }
}
