import * as E from 'fp-ts/lib/Either.js'
import { own } from '../../core/objects/json/fields.js'
import type { CallResult } from '../../core/runtime/io/exchange.js'
import type { StageOptions } from './stage.js'

/** Runs a test's handler for an outside service. A handler that throws is a call that failed. */
export function callService(services: StageOptions['services'], service: string, input: unknown): CallResult {
  const handler = own(services, service)
  if (!handler) return E.left('no handler was given for this service')
  try {
    const result = handler(input)
    return result instanceof Promise ? E.left('in virtual time a handler cannot be async') : E.right(result)
  } catch (thrown) {
    return E.left(thrown instanceof Error ? thrown.message : String(thrown))
  }
}
