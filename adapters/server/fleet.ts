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
import { kubeconfigOf } from './kubeconfig.js'
import { listen, type Secure } from './listener.js'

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

/** `log` gets a line for each warning or error of a controller, and for each failure of the simulator. */
export async function serveSimulation(
  { stage, clusters: backend }: Simulation,
  port: number,
  log: (line: string) => void,
  secure?: Secure,
): Promise<ServedFleet> {
  stage.observe((happening) => {
    if (happening.type !== 'log') return
    // The models' warnings, such as about a CRD that was deleted, are nothing that a user can act on.
    if (happening.level !== 'error' && (happening.level !== 'warn' || happening.actor === 'system')) return
    const fields = happening.fields ? ` ${stringifyJson(happening.fields)}` : ''
    log(escapeLine(`${happening.level}: ${happening.controller ?? 'runtime'}: ${happening.message}${fields}`))
    for (const line of stackLines(happening.stack && framesOf(happening.stack))) log(line)
  })
  const servers = new Map(stage.clusters().map(({ name }) => [name, backend.server(name)]))
  const { url, urlOf, close } = await listen(servers, backend.clock, { port, secure }, (thrown) =>
    log(escapeLine(`error: the simulator failed: ${causeOf(thrown)}`)),
  )
  const clusters = [...servers.keys()].map((name) => ({ name, url: urlOf(name) }))
  // Some clients drop the path of a server's address, so the first cluster is given without one.
  const kubeconfig = kubeconfigOf(
    clusters.map((cluster, index) => (index === 0 ? { ...cluster, url } : cluster)),
  )
  return { url, clusters, kubeconfig, close }
}
