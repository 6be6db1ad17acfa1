import * as t from 'io-ts'
import { type Codec, codec, mapOf, satisfying } from '../../objects/codecs.js'
import type { Fields } from '../../objects/json/fields.js'
import { describeUnknown } from '../../objects/text/nearest.js'

/** The signal aborts when the call times out or the controllers stop. */
export type Service = (input: unknown, call: { readonly signal: AbortSignal }) => unknown
export type Services = Readonly<Record<string, Service>>
/** Handlers by name, or a function that makes them anew for each run. What it makes may hold state beside them. */
export type ServiceSource = Services | (() => object)

const handlers = mapOf(satisfying<Service>('a function', {}, (x) => typeof x === 'function'))

export const servicesCodec: Codec<ServiceSource> = codec<ServiceSource>(
  'a map of handlers, or a function that makes one',
  {},
  (input, context) =>
    typeof input === 'function' ? t.success(input as () => object) : handlers.validate(input, context),
)

export function servicesFrom(source?: ServiceSource): object {
  const made: unknown = typeof source === 'function' ? source() : (source ?? {})
  if (typeof made === 'object' && made !== null && !(made instanceof Promise)) return made
  throw new TypeError(
    'services must be an object with the handlers, or a function that returns one and is not async',
  )
}

/** The methods of a class count, and those of every object do not. */
export function serviceNames(services: object): string[] {
  const names = new Set<string>()
  for (
    let layer: unknown = services;
    layer && Object.getPrototypeOf(layer) !== null;
    layer = Object.getPrototypeOf(layer)
  )
    for (const name of Object.getOwnPropertyNames(layer)) if (name !== 'constructor') names.add(name)
  return [...new Set([...Object.keys(services), ...names])].filter(
    (name) => typeof Reflect.get(services, name) === 'function',
  )
}

/** Why a call has no result. */
export interface CallFailure {
  readonly message: string
  readonly status?: number
  readonly fields?: Fields
}

/** Runs the handler of that name. It gives what the handler returns, and throws what it throws. */
export function runHandler(services: object, service: string, input: unknown, signal: AbortSignal): unknown {
  const names = serviceNames(services)
  if (!names.includes(service)) throw new Error(describeUnknown('service', service, names))
  return (Reflect.get(services, service) as Service).call(services, input, { signal })
}

export function callFailureOf(thrown: unknown): CallFailure {
  if (typeof thrown !== 'object' || thrown === null) return { message: String(thrown) }
  const { message, status, statusCode } = thrown as Fields
  const fields = { ...thrown }
  return {
    message: typeof message === 'string' ? message : 'the handler failed',
    status: [status, statusCode].find((each): each is number => Number.isInteger(each)),
    ...(Object.keys(fields).length > 0 && { fields }),
  }
}
