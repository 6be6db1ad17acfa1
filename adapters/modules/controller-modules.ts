import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import { createJiti, type Jiti } from 'jiti'
import * as core from '../../core/index.js'
import * as kinds from '../../core/kinds/index.js'
import {
  satisfying,
  type Codec,
  decode,
  type DecodeError,
  decodeError,
  struct,
} from '../../core/objects/codecs.js'
import type { Controller } from '../../core/programs/controller.js'
import type { HistoryGenerator } from '../../sim/fuzz/histories/generator.js'
import type { Invariant } from '../../sim/invariants/invariant.js'
import { controllerList } from '../../core/controllers/registry.js'
import {
  serviceNames,
  servicesCodec,
  servicesFrom,
  type ServiceSource,
} from '../../core/runtime/io/services.js'
import { withSourceMaps } from './source-maps.js'
import { causeOf } from '../files/file-error.js'

/** What `--controller` modules export, taken together. */
export interface Modules {
  readonly controllers: readonly Controller[]
  readonly invariants: readonly Invariant[]
  readonly generators: readonly HistoryGenerator[]
  readonly services: ServiceSource
}

type Exports = Partial<Record<keyof Modules, unknown>> & { readonly default?: Exports }

/** What a command that simulates has loaded anyway. Without it, invariants and generators are passed over. */
interface Simulator {
  readonly entryPoints: Readonly<Record<string, unknown>>
  readonly invariants: Codec<readonly Invariant[]>
  readonly generators: Codec<readonly HistoryGenerator[]>
}

const unchecked = <A>(): Codec<A> => satisfying('anything', {}, () => true)
const NO_SIMULATOR: Simulator = { entryPoints: {}, invariants: unchecked(), generators: unchecked() }

const ON_DEMAND: Readonly<Record<string, () => Promise<unknown>>> = {
  'fleetwright/sim': () => import('../../sim/index.js'),
  'fleetwright/fuzz': () => import('../../sim/fuzz/index.js'),
  'fleetwright/node': () => import('../index.js'),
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
function moduleLoader({ entryPoints }: Simulator): (path: string) => Promise<Exports | undefined> {
  const virtualModules = { fleetwright: core, 'fleetwright/kinds': kinds, ...entryPoints }
  const wanted = new Map<string, () => Promise<unknown>>()
  for (const [name, load] of Object.entries(ON_DEMAND)) {
    const get = (): never => {
      wanted.set(name, load)
      throw new Error(`${name} must be imported at the top of a module`)
    }
    if (!(name in virtualModules)) Object.defineProperty(virtualModules, name, { get, configurable: true })
  }
  const jiti = createJiti(import.meta.url, {
    virtualModules,
    fsCache: false,
    interopDefault: true,
    ...withSourceMaps(),
  })
  return async (path) => {
    for (;;) {
      try {
        return await evaluate(jiti, path)
      } catch (thrown) {
        if (wanted.size === 0) throw thrown
        for (const [name, load] of wanted)
          Object.defineProperty(virtualModules, name, { value: await load() })
        wanted.clear()
      }
    }
  }
}

const refusal = (message: string): E.Either<DecodeError, never> =>
  E.left(decodeError([{ path: [], message }]))

function checkExports(
  module: string,
  loaded: Exports | undefined,
  { invariants, generators }: Simulator,
): E.Either<DecodeError, Partial<Modules>> {
  const keys = ['controllers', 'invariants', 'generators', 'services'] as const
  const found: Exports = Object.fromEntries(keys.map((key) => [key, loaded?.[key] ?? loaded?.default?.[key]]))
  if ((found.controllers ?? found.invariants ?? found.generators) === undefined)
    return refusal(`${module} must export a list named controllers`)
  const checked = decode(
    struct({}, { controllers: controllerList, invariants, generators, services: servicesCodec }),
    found,
  )
  if (E.isRight(checked)) return E.right(found as Partial<Modules>)
  return E.left(
    decodeError(
      checked.left.problems.map(({ path, message }) => ({ path, message: `${message} (in ${module})` })),
    ),
  )
}

/** Handlers stay bound to what their module made, which holds their state. */
function combineServices(sources: readonly ServiceSource[]): E.Either<DecodeError, ServiceSource> {
  if (sources.length < 2) return E.right(sources[0] ?? {})
  const names = sources.flatMap((source) => serviceNames(servicesFrom(source)))
  const repeated = names.find((name, index) => names.indexOf(name) < index)
  if (repeated !== undefined)
    return E.left(
      decodeError([{ path: ['services', repeated], message: 'another module has a service of this name' }]),
    )
  return E.right(() => {
    const combined = {}
    for (const made of sources.map(servicesFrom)) {
      for (const key of [...Object.keys(made), ...serviceNames(made)]) {
        const get = (): unknown => {
          const value: unknown = Reflect.get(made, key)
          return typeof value === 'function' ? value.bind(made) : value
        }
        Object.defineProperty(combined, key, { get, enumerable: true, configurable: true })
      }
    }
    return combined
  })
}

function combine(parts: readonly Partial<Modules>[], simulator: Simulator): E.Either<DecodeError, Modules> {
  const controllers = decode(
    controllerList,
    parts.flatMap((part) => part.controllers ?? []),
  )
  if (E.isLeft(controllers)) return controllers
  const invariants = [...new Set(parts.flatMap((part) => part.invariants ?? []))]
  const checked = decode(simulator.invariants, invariants)
  if (E.isLeft(checked)) return checked
  const services = combineServices(parts.flatMap(({ services }) => (services ? [services] : [])))
  if (E.isLeft(services)) return services
  return E.right({
    controllers: controllers.right,
    invariants,
    generators: parts.flatMap((part) => part.generators ?? []),
    services: services.right,
  })
}

/** Loads what modules export. Their imports of fleetwright and fast-check give this very copy's. */
export async function loadModules(
  modules: readonly string[],
  workingFolder: string,
  simulator: Simulator = NO_SIMULATOR,
): Promise<E.Either<DecodeError, Modules>> {
  const load = moduleLoader(simulator)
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
    const checked = checkExports(module, loaded, simulator)
    if (E.isLeft(checked)) return checked
    parts.push(checked.right)
  }
  return combine(parts, simulator)
}
