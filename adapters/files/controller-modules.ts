import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import { createJiti, type Jiti } from 'jiti'
import * as core from '../../core/index.js'
import { decode, type DecodeError, decodeError } from '../../core/objects/codecs.js'
import type { Controller } from '../../core/runtime/controller.js'
import * as sim from '../../sim/index.js'
import { controllerList } from '../../sim/scenario/controllers.js'
import * as node from '../index.js'
import { causeOf } from './file-error.js'

interface Exports {
  readonly controllers?: unknown
  readonly default?: Exports
}

async function evaluate(jiti: Jiti, path: string): Promise<Exports | undefined> {
  try {
    // Only the synchronous form keeps plain ES modules from Node, which would find its own fleetwright.
    return jiti(path) as Exports
  } catch (thrown) {
    if (!/\bawait\b/i.test(causeOf(thrown))) throw thrown
    return await jiti.import<Exports>(path)
  }
}

const refusal = (message: string): E.Either<DecodeError, never> =>
  E.left(decodeError([{ path: [], message }]))

/** Loads the `controllers` that modules export. Their imports of fleetwright give this very copy of it. */
export async function loadControllers(
  modules: readonly string[],
  workingFolder: string,
): Promise<E.Either<DecodeError, readonly Controller[]>> {
  const virtualModules = { fleetwright: core, 'fleetwright/sim': sim, 'fleetwright/node': node }
  const jiti = createJiti(import.meta.url, { virtualModules, fsCache: false, interopDefault: true })
  const controllers: Controller[] = []
  for (const module of modules) {
    const path = resolve(workingFolder, module)
    let exported: unknown
    try {
      statSync(path)
      const loaded = await evaluate(jiti, path)
      exported = loaded?.controllers ?? loaded?.default?.controllers
    } catch (thrown) {
      return refusal(
        `cannot load ${module}: ${causeOf(thrown).split('\nRequire stack')[0]?.replace(/\s+/g, ' ')}`,
      )
    }
    if (exported === undefined) return refusal(`${module} must export a list named controllers`)
    const checked = decode(controllerList, exported)
    if (E.isLeft(checked)) {
      const problems = checked.left.problems.map(({ path, message }) => ({
        path: ['controllers', ...path],
        message: `${message} (in ${module})`,
      }))
      return E.left(decodeError(problems))
    }
    controllers.push(...checked.right)
  }
  return decode(controllerList, controllers)
}
