import { resolve } from 'node:path'
import * as E from 'fp-ts/lib/Either.js'
import { createJiti } from 'jiti'
import { decode, type DecodeError, decodeError, type Problem } from '../../core/objects/codecs.js'
import { type Services, servicesCodec } from './services.js'

interface Exports {
  readonly services?: unknown
  readonly default?: Exports
}

/** The `services` of modules that `loadControllers` has loaded. They come from its cache, and do not run again. */
export async function loadServices(
  modules: readonly string[],
  workingFolder: string,
): Promise<E.Either<DecodeError, Services>> {
  const jiti = createJiti(import.meta.url, { fsCache: false, interopDefault: true })
  const services = new Map<string, Services[string]>()
  const problems: Problem[] = []
  for (const module of modules) {
    const complain = ({ path, message }: Problem): void =>
      void problems.push({ path: ['services', ...path], message: `${message} (in ${module})` })
    const loaded = await jiti.import<Exports>(resolve(workingFolder, module))
    const checked = decode(servicesCodec, loaded.services ?? loaded.default?.services ?? {})
    if (E.isLeft(checked)) checked.left.problems.forEach(complain)
    for (const [name, handler] of Object.entries(E.isRight(checked) ? checked.right : {})) {
      if (services.has(name)) complain({ path: [name], message: 'another module has a service of this name' })
      services.set(name, handler)
    }
  }
  return problems.length > 0 ? E.left(decodeError(problems)) : E.right(Object.fromEntries(services))
}
