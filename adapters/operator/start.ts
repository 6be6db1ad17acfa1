import { decode } from '../../core/objects/codecs.js'
import { orThrow } from '../../core/objects/errors/or-throw.js'
import { type RunningFleet, type StartOptions, startOptions } from './start-options.js'

/**
 * Runs controllers on a real fleet until `stop` is called; it handles no signals. Rejects if the options,
 * the configuration or the kubeconfig are not valid. A cluster that is down is waited for.
 */
export async function start(options: StartOptions): Promise<RunningFleet> {
  orThrow('start', decode(startOptions, options))
  const { launch } = await import('./launch.js')
  return orThrow('start', await launch(options, { workingFolder: process.cwd(), env: process.env }))
}
