import * as E from 'fp-ts/lib/Either.js'
import { type DecodeError, decodeError } from '../../core/objects/codecs.js'
import { type Plan, planOf } from '../../sim/fuzz/fuzz.js'
import { loadOptionsOf } from '../../sim/scenario/run.js'
import type { Modules } from '../modules/controller-modules.js'
import { Sources } from '../scenarios/sources.js'
import type { Recipe } from './messages.js'

const refusal = (message: string): E.Either<DecodeError, never> =>
  E.left(decodeError([{ path: [], message }]))

export async function planFrom({
  workingFolder,
  modules,
  file,
  seed,
}: Recipe): Promise<E.Either<DecodeError, Plan>> {
  const loaded: E.Either<DecodeError, Partial<Modules>> = modules.length > 0
    ? await (await import('../modules/simulation-modules.js')).loadSimulationModules(modules, workingFolder)
    : E.right({})
  if (E.isLeft(loaded)) return loaded
  const { generators = [], ...run } = loaded.right
  if (file === undefined) {
    if (generators.length > 0) return E.right(planOf({ ...run, generators, seed }))
    if (!run.controllers?.length) return E.right(planOf({ ...run, seed }))
    return refusal(
      `nothing to generate histories from: export a list named generators from ${modules.join(' or ')}, or name a passing scenario to add faults to`,
    )
  }
  const { controllerNames, invariantNames } = loadOptionsOf(run)
  const [scenario, second] = new Sources(workingFolder).scenarios(file, controllerNames, invariantNames)
  if (!scenario || second) return refusal(`${file} holds several scenarios; name one of them`)
  return E.isLeft(scenario) ? scenario : E.right(planOf({ ...run, seed }, scenario.right))
}
