import { dirname, isAbsolute, relative, resolve } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import { type DecodeError, decodeError } from '../../core/objects/codecs.js'
import { includesPlacement, type Plan, planOf } from '../../sim/fuzz/fuzz.js'
import { builtInGenerators } from '../../sim/fuzz/histories/placement/all/generators.js'
import { withPaths } from '../../sim/scenario/applied-files.js'
import type { Survey } from '../../sim/fuzz/rehearsal.js'
import { withoutDefaultControllers } from '../../sim/outside/real-time-steps.js'
import type { LoadedScenario } from '../../sim/scenario/load.js'
import { loadOptionsOf, type RunOptions } from '../../sim/scenario/run.js'
import type { Modules } from '../modules/controller-modules.js'
import { Sources } from '../scenarios/sources.js'
import type { Recipe } from './messages.js'

const refusal = (message: string): E.Either<DecodeError, never> =>
  E.left(decodeError([{ path: [], message }]))

/** With `survey`, the operator is a command, and no controller runs unless it is asked for. */
export async function planFrom(
  { workingFolder, modules, file, findingsFolder, seed, exhaustive, vary }: Recipe,
  survey?: (loaded: LoadedScenario, run: RunOptions) => Promise<Survey>,
): Promise<E.Either<DecodeError, Plan>> {
  const loaded: E.Either<DecodeError, Partial<Modules>> = modules.length > 0
    ? await (await import('../modules/simulation-modules.js')).loadSimulationModules(modules, workingFolder)
    : E.right({})
  if (E.isLeft(loaded)) return loaded
  const { generators = [], ...run } = loaded.right
  if (file === undefined) {
    const all = includesPlacement(run.controllers) ? [...generators, ...builtInGenerators] : generators
    if (all.length > 0) return E.right(planOf({ ...run, generators: all, seed }))
    if (survey)
      return refusal('--exec needs a passing scenario FILE to add faults to, or a module with generators')
    if (!run.controllers?.length) return E.right(planOf({ ...run, seed }))
    return refusal(
      `nothing to generate histories from: export a list named generators from ${modules.join(' or ')}, or name a passing scenario to add faults to`,
    )
  }
  const { controllerNames, invariantNames } = loadOptionsOf(run)
  const [scenario, second] = new Sources(workingFolder).scenarios(file, controllerNames, invariantNames)
  if (!scenario || second) return refusal(`${file} holds several scenarios; name one of them`)
  if (E.isLeft(scenario)) return scenario
  const folder = resolve(workingFolder, dirname(scenario.right.file ?? file))
  const fromFindings = (path: string): string =>
    isAbsolute(path) ? path : relative(resolve(workingFolder, findingsFolder), resolve(folder, path)) || '.'
  const written = scenario.right.written && withPaths(scenario.right.written, fromFindings)
  const options = { ...run, seed, exhaustive, vary }
  if (!survey) return E.right(planOf(options, { ...scenario.right, written }))
  const alone = {
    ...scenario.right,
    scenario: withoutDefaultControllers(scenario.right.scenario),
    written: written && { ...written, scenario: withoutDefaultControllers(written.scenario) },
  }
  return E.right(planOf(options, alone, await survey(alone, run)))
}
