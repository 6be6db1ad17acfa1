import { once } from 'node:events'
import { columns, escapeLine } from '../../../core/objects/text/terminal.js'
import type { ServedFleet } from '../../server/fleet.js'
import { EXIT, type Io } from '../terminal/io.js'
import { shellQuote } from '../terminal/shell.js'
import { interruptibly } from '../terminal/signals.js'
import type { SimulationFlags } from '../run/run-options.js'

export interface ServeFlags extends SimulationFlags {
  readonly port?: number
  readonly collect?: boolean
  readonly writeKubeconfig?: string
}

/** Gives an exit status if there is nothing to serve. A bare cluster loads only its bundle. */
async function startServing(
  file: string | undefined,
  flags: ServeFlags,
  io: Io,
): Promise<ServedFleet | number> {
  const port = flags.port ?? 0
  const log = (line: string): void => io.err(`${line}\n`)
  if (file === undefined && !flags.controller) {
    return (await import('../../server/bare-fleet.js')).serveBareCluster(flags.seed, port, log, flags.collect)
  }
  const simulation = await (await import('./serve-files.js')).prepare(file, flags, io)
  if (typeof simulation === 'number') return simulation
  return (await import('../../server/fleet.js')).serveSimulation(simulation, port, log)
}

function announcement({ url, clusters }: ServedFleet, kubeconfig: string | undefined): string {
  const rows = clusters.length > 1 ? columns(clusters.map((cluster) => [cluster.name, cluster.url])) : []
  const flag = kubeconfig === undefined ? `--server ${url}` : `--kubeconfig ${shellQuote(kubeconfig)}`
  const lines = [`Serving on ${url}`, ...rows.map((row) => `  ${row}`), `Try: kubectl ${flag} get namespaces`]
  return `${lines.map(escapeLine).join('\n')}\n`
}

/** `fleetwright serve`. Runs until it is interrupted or terminated. */
export async function serveCommand(file: string | undefined, flags: ServeFlags, io: Io): Promise<number> {
  const fleet = await startServing(file, flags, io)
  if (typeof fleet === 'number') return fleet
  return interruptibly('on', async (signal) => {
    const stopped = once(signal, 'abort')
    if (flags.writeKubeconfig !== undefined) {
      const { writeKubeconfig } = await import('../../server/kubeconfig.js')
      await writeKubeconfig(flags.writeKubeconfig, io.workingFolder, fleet.kubeconfig)
    }
    io.out(announcement(fleet, flags.writeKubeconfig))
    await stopped
    return EXIT.passed
  }).finally(() => fleet.close())
}
