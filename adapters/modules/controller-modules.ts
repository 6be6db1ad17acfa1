import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import { createJiti, type Jiti } from 'jiti'
import * as core from '../../core/index.js'
import { decode, type DecodeError, decodeError, struct } from '../../core/objects/codecs.js'
import type { Controller } from '../../core/programs/controller.js'
import { generatorList } from '../../sim/fuzz/histories/generator-list.js'
import type { HistoryGenerator } from '../../sim/fuzz/histories/generator.js'
import * as sim from '../../sim/index.js'
import { invariantList } from '../../sim/invariants/invariant-list.js'
import type { Invariant } from '../../sim/invariants/invariant.js'
import { controllerList } from '../../core/controllers/registry.js'
import type { RunOptions } from '../../sim/scenario/run.js'
import * as node from '../index.js'
import { servicesCodec } from '../operator/services.js'
import { causeOf } from '../files/file-error.js'

/** What `--controller` modules export, taken together. */
export interface Modules {
  readonly controllers: readonly Controller[]
  readonly invariants: readonly Invariant[]
  readonly generators: readonly HistoryGenerator[]
  readonly services: NonNullable<RunOptions['services']>
}

type Exports = Partial<Record<keyof Modules, unknown>> & { readonly default?: Exports }

const exportsCodec = struct(
  {},
  {
    controllers: controllerList,
    invariants: invariantList,
    generators: generatorList,
    services: servicesCodec,
  },
)

const ON_DEMAND: Readonly<Record<string, () => Promise<unknown>>> = {
  'fleetwright/fuzz': () => import('../../sim/fuzz/index.js'),
  'fast-check': () => import('fast-check'),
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

/** jiti cannot wait for an import. So a module that asks for fast-check fails, and is tried again once it is there. */
function moduleLoader(): (path: string) => Promise<Exports | undefined> {
  const virtualModules = { fleetwright: core, 'fleetwright/sim': sim, 'fleetwright/node': node }
  let isWanted = false
  for (const name of Object.keys(ON_DEMAND)) {
    const get = (): never => {
      isWanted = true
      throw new Error(`${name} must be imported at the top of a module`)
    }
    Object.defineProperty(virtualModules, name, { get, configurable: true })
  }
  const jiti = createJiti(import.meta.url, { virtualModules, fsCache: false, interopDefault: true })
  return async (path) => {
    try {
      return await evaluate(jiti, path)
    } catch (thrown) {
      if (!isWanted) throw thrown
      isWanted = false
      for (const [name, load] of Object.entries(ON_DEMAND))
        Object.defineProperty(virtualModules, name, { value: await load() })
      return evaluate(jiti, path)
    }
  }
}

const refusal = (message: string): E.Either<DecodeError, never> =>
  E.left(decodeError([{ path: [], message }]))

function checkExports(module: string, loaded: Exports | undefined): E.Either<DecodeError, Partial<Modules>> {
  const keys = ['controllers', 'invariants', 'generators', 'services'] as const
  const found: Exports = Object.fromEntries(keys.map((key) => [key, loaded?.[key] ?? loaded?.default?.[key]]))
  if ((found.controllers ?? found.invariants ?? found.generators) === undefined)
    return refusal(`${module} must export a list named controllers`)
  const checked = decode(exportsCodec, found)
  if (E.isRight(checked)) return E.right(found as Partial<Modules>)
  return E.left(
    decodeError(
      checked.left.problems.map(({ path, message }) => ({ path, message: `${message} (in ${module})` })),
    ),
  )
}

function combine(parts: readonly Partial<Modules>[]): E.Either<DecodeError, Modules> {
  const controllers = decode(
    controllerList,
    parts.flatMap((part) => part.controllers ?? []),
  )
  if (E.isLeft(controllers)) return controllers
  const invariants = decode(invariantList, [...new Set(parts.flatMap((part) => part.invariants ?? []))])
  if (E.isLeft(invariants)) return invariants
  const services = parts.flatMap((part) => Object.entries(part.services ?? {}))
  const repeated = services.find(([name], index) => services.findIndex(([other]) => other === name) < index)
  if (repeated) {
    const message = 'another module has a service of this name'
    return E.left(decodeError([{ path: ['services', repeated[0]], message }]))
  }
  return E.right({
    controllers: controllers.right,
    invariants: invariants.right,
    generators: parts.flatMap((part) => part.generators ?? []),
    services: Object.fromEntries(services),
  })
}

/** Loads what modules export. Their imports of fleetwright and fast-check give this very copy's. */
export async function loadModules(
  modules: readonly string[],
  workingFolder: string,
): Promise<E.Either<DecodeError, Modules>> {
  const load = moduleLoader()
  const parts: Partial<Modules>[] = []
  for (const module of modules) {
    const path = resolve(workingFolder, module)
    let loaded: Exports | undefined
    try {
      statSync(path)
      loaded = await load(path)
    } catch (thrown) {
      return refusal(
        `cannot load ${module}: ${causeOf(thrown).split('\nRequire stack')[0]?.replace(/\s+/g, ' ')}`,
      )
    }
    const checked = checkExports(module, loaded)
    if (E.isLeft(checked)) return checked
    parts.push(checked.right)
  }
  return combine(parts)
}
