import type * as E from 'fp-ts/lib/Either.js'
import type { DecodeError } from '../../core/objects/codecs.js'
import { generatorList } from '../../sim/fuzz/histories/generator-list.js'
import * as sim from '../../sim/index.js'
import { invariantList } from '../../sim/invariants/invariant-list.js'
import * as node from '../index.js'
import { loadModules, type Modules } from './controller-modules.js'

/** Loads modules for a command that simulates, and so checks their invariants and generators too. */
export const loadSimulationModules = (
  modules: readonly string[],
  workingFolder: string,
): Promise<E.Either<DecodeError, Modules>> =>
  loadModules(modules, workingFolder, {
    entryPoints: { 'fleetwright/sim': sim, 'fleetwright/node': node },
    invariants: invariantList,
    generators: generatorList,
  })
