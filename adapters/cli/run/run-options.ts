import * as E from 'fp-ts/lib/Either.js'
import type { DecodeError } from '../../../core/objects/codecs.js'
import type { RunOptions } from '../../../sim/scenario/run.js'
import type { Io } from '../terminal/io.js'

export interface SimulationFlags {
  readonly seed?: number
  readonly controller?: readonly string[]
}

/** What `--controller` and `--seed` ask of a simulation. */
export async function runOptionsOf(
  { controller, seed }: SimulationFlags,
  io: Io,
): Promise<E.Either<DecodeError, RunOptions>> {
  if (!controller) return E.right({ controllers: [], seed })
  const { loadSimulationModules } = await import('../../modules/simulation-modules.js')
  const modules = await loadSimulationModules(controller, io.workingFolder)
  if (E.isLeft(modules)) return modules
  const { controllers, invariants, services } = modules.right
  return E.right({ controllers, invariants, services, seed })
}
