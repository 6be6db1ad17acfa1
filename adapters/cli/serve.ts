import * as E from 'fp-ts/lib/Either.js'
import { renderProblem } from '../../core/errors/render.js'
import type { DecodeError } from '../../core/objects/codecs.js'
import { columns, escapeLine } from '../../sim/scenario/text.js'
import type { Simulation } from '../../sim/world/simulation.js'
import { bareSimulation, type ServedFleet, serveSimulation } from '../server/fleet.js'
import { writeKubeconfig } from '../server/kubeconfig.js'
import type { Modules } from '../files/controller-modules.js'
import { EXIT, type Io } from './io.js'
import { shellQuote } from './shell.js'

const SIGNALS = ['SIGINT', 'SIGTERM'] as const
const SHOWN_PROBLEMS = 100

export interface ServeFlags {
  readonly port?: number
  readonly writeKubeconfig?: string
  readonly seed?: number
  readonly controller?: readonly string[]
}

function refuse({ problems }: DecodeError, io: Io): number {
  for (const problem of problems.slice(0, SHOWN_PROBLEMS)) io.err(`${escapeLine(renderProblem(problem))}\n`)
  if (problems.length > SHOWN_PROBLEMS) io.err(`and ${problems.length - SHOWN_PROBLEMS} more problems\n`)
  return EXIT.badInput
}

/** Gives an exit status if there is nothing to serve. A bare cluster loads neither YAML nor jiti. */
async function prepare(file: string | undefined, flags: ServeFlags, io: Io): Promise<Simulation | number> {
  const modules: E.Either<DecodeError, Partial<Modules>> = flags.controller
    ? await (await import('../files/controller-modules.js')).loadModules(flags.controller, io.workingFolder)
    : E.right({})
  if (E.isLeft(modules)) return refuse(modules.left, io)
  const { controllers = [], invariants, services } = modules.right
  const options = { controllers, invariants, services, seed: flags.seed }
  if (file === undefined) return bareSimulation(options)
  const { loadOne, playUntilNow } = await import('../server/played-scenario.js')
  const loaded = loadOne(file, io.workingFolder, options)
  if (E.isLeft(loaded)) return refuse(loaded.left, io)
  const { noteUnused } = await import('./run.js')
  noteUnused(controllers, [loaded.right], io)
  const { simulation, result } = playUntilNow(loaded.right, options)
  if (!result.failure) return simulation
  const { explainFailure, noPaint } = await import('../../sim/scenario/explain.js')
  io.err(`${explainFailure(result.failure, noPaint).join('\n')}\nNothing is served.\n`)
  return EXIT.failed
}

function announcement({ url, clusters }: ServedFleet, kubeconfig: string | undefined): string {
  const rows = clusters.length > 1 ? columns(clusters.map((cluster) => [cluster.name, cluster.url])) : []
  const flag = kubeconfig === undefined ? `--server ${url}` : `--kubeconfig ${shellQuote(kubeconfig)}`
  const lines = [`Serving on ${url}`, ...rows.map((row) => `  ${row}`), `Try: kubectl ${flag} get namespaces`]
  return `${lines.map(escapeLine).join('\n')}\n`
}

/** `fleetwright serve`. Runs until it is interrupted or terminated. */
export async function serveCommand(file: string | undefined, flags: ServeFlags, io: Io): Promise<number> {
  const simulation = await prepare(file, flags, io)
  if (typeof simulation === 'number') return simulation
  const fleet = await serveSimulation(simulation, flags.port ?? 0, (line) => io.err(`${line}\n`))
  let stop = (): void => undefined
  const stopped = new Promise<void>((resolve) => (stop = resolve))
  for (const signal of SIGNALS) process.on(signal, stop)
  try {
    if (flags.writeKubeconfig !== undefined) {
      await writeKubeconfig(flags.writeKubeconfig, io.workingFolder, fleet.kubeconfig)
    }
    io.out(announcement(fleet, flags.writeKubeconfig))
    await stopped
    return EXIT.passed
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop)
    await fleet.close()
  }
}
