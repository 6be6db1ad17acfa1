import * as E from 'fp-ts/lib/Either.js'
import type { DecodeError } from '../../../core/objects/codecs.js'
import type { Simulation } from '../../../sim/world/simulation.js'
import type { Modules } from '../../modules/controller-modules.js'
import { bareSimulation } from '../../server/fleet.js'
import { EXIT, type Io } from '../terminal/io.js'
import { printProblems } from '../terminal/problems.js'

/** Loads the scenario and the controllers. Gives an exit status if there is nothing to serve. */
export async function prepare(
  file: string | undefined,
  flags: { readonly seed?: number; readonly controller?: readonly string[] },
  io: Io,
): Promise<Simulation | number> {
  const modules: E.Either<DecodeError, Partial<Modules>> = flags.controller
    ? await (
        await import('../../modules/simulation-modules.js')
      ).loadSimulationModules(flags.controller, io.workingFolder)
    : E.right({})
  if (E.isLeft(modules)) return printProblems(modules.left.problems, io)
  const { controllers = [], invariants, services } = modules.right
  const options = { controllers, invariants, services, seed: flags.seed }
  if (file === undefined) return bareSimulation(options)
  const { loadOne, playUntilNow } = await import('../../server/played-scenario.js')
  const loaded = loadOne(file, io.workingFolder, options)
  if (E.isLeft(loaded)) return printProblems(loaded.left.problems, io)
  const { noteUnused } = await import('../run/run.js')
  noteUnused(controllers, [loaded.right], io)
  const { simulation, result } = playUntilNow(loaded.right, options)
  if (!result.failure) return simulation
  const { explainFailure, noPaint } = await import('../../../sim/scenario/results/explain.js')
  io.err(`${explainFailure(result.failure, noPaint).join('\n')}\nNothing is served.\n`)
  return EXIT.failed
}
