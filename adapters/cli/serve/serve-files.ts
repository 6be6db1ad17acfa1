import * as E from 'fp-ts/lib/Either.js'
import type { Simulation } from '../../../sim/world/simulation.js'
import { bareSimulation } from '../../server/fleet.js'
import { EXIT, type Io } from '../terminal/io.js'
import { printProblems } from '../terminal/problems.js'
import { runOptionsOf, type SimulationFlags } from '../run/run-options.js'

/** Loads the scenario and the controllers. Gives an exit status if there is nothing to serve. */
export async function prepare(
  file: string | undefined,
  flags: SimulationFlags & { readonly collect?: boolean },
  io: Io,
): Promise<Simulation | number> {
  const asked = await runOptionsOf(flags, io)
  if (E.isLeft(asked)) return printProblems(asked.left.problems, io)
  const options = { ...asked.right, collect: flags.collect }
  if (file === undefined) return bareSimulation(options)
  const { loadOne, playUntilNow } = await import('../../server/played-scenario.js')
  const loaded = loadOne(file, io.workingFolder, options)
  if (E.isLeft(loaded)) return printProblems(loaded.left.problems, io)
  const { noteUnused } = await import('../run/run.js')
  noteUnused(options, [loaded.right], io)
  const { simulation, result } = playUntilNow(loaded.right, options)
  const { explainFailure, explainNotes, noPaint } = await import('../../../sim/scenario/results/explain.js')
  for (const line of explainNotes(result)) io.err(`${line}\n`)
  if (!result.failure) return simulation
  io.err(`${explainFailure(result.failure, noPaint).join('\n')}\nNothing is served.\n`)
  return EXIT.failed
}
