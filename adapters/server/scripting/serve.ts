import { fileURLToPath } from 'node:url'
import { anything, decode, flag, integer, satisfying, struct } from '../../../core/objects/codecs.js'
import { controllerList } from '../../../core/controllers/registry.js'
import { explainFailure, noPaint } from '../../../sim/scenario/results/explain.js'
import { timingOf } from '../../../sim/outside/program.js'
import { loadScenario } from '../../../sim/scenario/load.js'
import { controllerNames, type RunOptions } from '../../../sim/scenario/run.js'
import { duration } from '../../../core/objects/duration.js'
import { orThrow } from '../../../core/objects/errors/or-throw.js'
import { type Scenario, seedCodec } from '../../../sim/scenario/scenario.js'
import type { Simulation } from '../../../sim/world/simulation.js'
import { bareSimulation } from '../fleet.js'
import { loadOne, playUntilNow } from '../played-scenario.js'
import { type ScriptableFleet, serveScriptably } from './scriptable-fleet.js'

export interface ServeOptions extends RunOptions {
  /** A scenario, or the path of one. Without it there is one bare cluster, `hub`, and all `controllers` run. */
  readonly scenario?: Scenario | string | URL
  /** The port on 127.0.0.1; a free one by default. */
  readonly port?: number
  /** False stops the garbage collector, namespace deletion and role aggregation, as in envtest. */
  readonly collect?: boolean
  /** How long a client must send no work to count as idle; `200ms` by default. */
  readonly idle?: string
  /** How long an expectation waits for an idle client; `10s` by default. */
  readonly patience?: string
  /** Gets the controllers' warnings and errors, a line each. By default they go to standard error. */
  readonly log?: (line: string) => void
}

const serveOptions = struct(
  {},
  {
    scenario: anything,
    collect: flag,
    idle: duration,
    patience: duration,
    port: integer(0, 65535),
    log: satisfying('a function', {}, (x) => typeof x === 'function'),
    controllers: controllerList,
    seed: seedCodec,
    services: anything,
  },
)

function simulationOf({ scenario, idle, patience, ...options }: ServeOptions): Simulation {
  if (scenario === undefined) return bareSimulation(options)
  const source = scenario instanceof URL ? fileURLToPath(scenario) : scenario
  const loaded =
    typeof source === 'string'
      ? loadOne(source, process.cwd(), options)
      : loadScenario(source, { controllerNames: controllerNames(options) })
  const { simulation, result } = playUntilNow(orThrow('serve', loaded), options)
  if (result.failure)
    throw new Error(`serve: the scenario failed\n${explainFailure(result.failure, noPaint).join('\n')}`)
  return simulation
}

/**
 * Serves simulated clusters over HTTP on loopback, with time following the real clock, until `close` is
 * called. Rejects if the options or the scenario are not valid, a step fails, or the port is taken.
 */
export async function serve(options: ServeOptions = {}): Promise<ScriptableFleet> {
  orThrow('serve', decode(serveOptions, options))
  const { port = 0, log = (line) => void process.stderr.write(`${line}\n`) } = options
  const timing = timingOf(options)
  const hasControllers = !!options.controllers?.length
  return serveScriptably(simulationOf(options), { port, log, timing, hasControllers })
}
