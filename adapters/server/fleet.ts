import { randomUUID } from 'node:crypto'
import { stringifyJson } from '../../core/objects/json/json-text.js'
import { renderError } from '../../core/objects/errors/render.js'
import { refOf } from '../../core/objects/object.js'
import { requestError } from '../../core/programs/request-error.js'
import { succeeded } from '../../core/programs/wire.js'
import type { ServerSettings } from '../../sim/apiserver/contract/api-server.js'
import { MODEL_NAMES } from '../../sim/models/models.js'
import { stackLines } from '../../sim/scenario/results/explain.js'
import { framesOf } from '../../sim/scenario/results/stack.js'
import { escapeLine } from '../../core/objects/text/terminal.js'
import { createSimulation, type Simulation } from '../../sim/world/simulation.js'
import type { StageOptions } from '../../sim/world/stage.js'
import { causeOf } from '../files/file-error.js'
import { openDoor } from './door.js'
import type { Secure } from './secure.js'

/** Lets a client see an object between its deletion and its collection, as it would on a real cluster. */
export const MODEL_LAG_MS = 1000

/** Clients of a real server count on its default roles. */
export const SERVED_ACCESS: ServerSettings['access'] = { defaultRoles: true }

/** Simulated clusters that answer over HTTP. */
export interface ServedFleet {
  /** Where the first cluster answers: `http://127.0.0.1:PORT`. */
  readonly url: string
  /** Every cluster with its own address, the first included. */
  readonly clusters: readonly { readonly name: string; readonly url: string }[]
  /** The text of a kubeconfig with one context a cluster, named like it. The first is current. */
  readonly kubeconfig: string
  /** Ends every connection and stops the controllers. */
  close(): Promise<void>
}

export interface BareOptions
  extends Partial<Pick<StageOptions, 'controllers' | 'seed' | 'services' | 'collect'>>, ServerSettings {
  /** With any, every model of Kubernetes' own controllers runs, the optional ones included. */
  readonly nodes?: number
}

/** One cluster, on which all of the given controllers run. It has only their own CRDs. */
export function bareSimulation({ controllers = [], seed = 1, nodes, ...options }: BareOptions): Simulation {
  const simulation = createSimulation(
    {
      access: SERVED_ACCESS,
      ...options,
      clusters: [{ name: 'hub', ...(nodes && { nodes, models: MODEL_NAMES }) }],
      controllers,
      seed,
      modelLagMs: MODEL_LAG_MS,
    },
    Date.now(),
    randomUUID,
  )
  for (const body of simulation.stage.ownCrds('hub')) {
    const request = { verb: 'create', ...refOf(body), body } as const
    const response = simulation.run(simulation.stage.request('hub', request))
    if (!succeeded(response)) throw new Error(renderError(requestError('hub', request, response)))
  }
  simulation.stage.start()
  return simulation
}

export const failureReporter =
  (log: (line: string) => void) =>
  (thrown: unknown): void =>
    log(escapeLine(`error: the simulator failed: ${causeOf(thrown)}`))

/** Gives `log` a line for each warning or error of a controller. */
export function logProblems(stage: Simulation['stage'], log: (line: string) => void): void {
  stage.observe((happening) => {
    if (happening.type !== 'log') return
    // The models' warnings, such as about a CRD that was deleted, are nothing that a user can act on.
    if (happening.level !== 'error' && (happening.level !== 'warn' || happening.actor === 'system')) return
    const fields = happening.fields ? ` ${stringifyJson(happening.fields)}` : ''
    log(escapeLine(`${happening.level}: ${happening.controller ?? 'runtime'}: ${happening.message}${fields}`))
    for (const line of stackLines(happening.stack && framesOf(happening.stack))) log(line)
  })
}

/** `log` gets a line for each warning or error of a controller, and for each failure of the simulator. */
export async function serveSimulation(
  simulation: Simulation,
  port: number,
  log: (line: string) => void,
  secure?: Secure,
): Promise<ServedFleet> {
  logProblems(simulation.stage, log)
  const { addresses, close } = await openDoor(simulation, { port, secure }, failureReporter(log))
  return { ...addresses(), close }
}
