import { nonEmptyText, oneOf, satisfying, struct } from '../../core/objects/codecs.js'
import type { Controller } from '../../core/programs/controller.js'
import type { LogLevel } from '../../core/programs/effects.js'
import { controllerList } from '../../core/controllers/registry.js'
import type { KubeConfigLike } from '../kubernetes/access/kubeconfig.js'
import { addressCodec } from './address.js'
import type { FleetConfigData } from './config.js'
import { type ServiceSource, servicesCodec } from '../../core/runtime/io/services.js'

export interface StartOptions {
  /** The path of a configuration file, whose edits are followed; or the same as data. */
  readonly config: string | URL | FleetConfigData
  /** A path or a `KubeConfig`, unless the configuration names one. By default KUBECONFIG or ~/.kube/config. */
  readonly kubeconfig?: string | KubeConfigLike
  /** They run beside `placement`, unless the configuration lists what runs. */
  readonly controllers?: readonly Controller[]
  /** Handlers for the outside services that controllers `call`. They may be async. A function that makes them is called once. */
  readonly services?: ServiceSource
  /** The address of metrics and health, in place of the configuration's. */
  readonly listen?: string
  /** `info` by default. */
  readonly logLevel?: LogLevel
  /** Gets each line of the log, which is JSON. By default they go to standard output. */
  readonly log?: (line: string) => void
}

/** Controllers that are running on real clusters. */
export interface RunningFleet {
  /** Where `/metrics`, `/healthz` and `/readyz` answer. */
  readonly url: string
  /** Whether this process holds the Lease, and so runs the controllers. */
  leads(): boolean
  /** Finishes the work under way, flushes events and frees the Lease, within `limits.stopTimeout`. */
  stop(): Promise<void>
}

export const startOptions = struct(
  { config: satisfying('a path or a configuration', {}, (x) => !!x) },
  {
    kubeconfig: satisfying(
      'a path or a KubeConfig',
      {},
      (x) => nonEmptyText.is(x) || typeof (x as KubeConfigLike | null)?.applyToHTTPSOptions === 'function',
    ),
    controllers: controllerList,
    services: servicesCodec,
    listen: addressCodec,
    logLevel: oneOf('debug', 'info', 'warn', 'error'),
    log: satisfying('a function', {}, (x) => typeof x === 'function'),
  },
)
