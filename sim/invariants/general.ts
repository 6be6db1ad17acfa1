import { valueAt } from '../../core/objects/json/fields.js'
import { describeRequest } from '../../core/programs/request-error.js'
import { isUnsettledWrite } from '../world/counted-writes.js'
import type { BuiltInInvariant } from './invariant.js'
import { hubHasOneName } from './one-name.js'

export const CONVERGES = 'converges'
export const STAYS_QUIET = 'stays-quiet'

/** Retries back off, so no healthy controller writes one object this often. */
const MAX_REWRITES = 100
const REWRITE_WINDOW_MS = 10_000

/** Catches a hot loop as it happens. The wait for rest catches the slow ones. */
const converges: BuiltInInvariant = {
  name: CONVERGES,
  start() {
    const counts = new Map<string, number>()
    let windowEndMs = 0
    return {
      afterRead({ actor }) {
        if (actor === 'user') windowEndMs = 0
      },
      afterRequest({ actor, cluster, request, writes }, fleet) {
        if (actor === 'user' || fleet.now() >= windowEndMs) {
          counts.clear()
          windowEndMs = fleet.now() + REWRITE_WINDOW_MS
        }
        if (actor !== 'controllers' || !isUnsettledWrite(request) || !('name' in request && request.name))
          return undefined
        const key = `${describeRequest(request)} in ${cluster}`
        // Many targets may each apply one shared object, such as their namespace.
        const tally = writes.length > 0 ? key : `${key} ${request.origin?.targetKey}`
        const count = (counts.get(tally) ?? 0) + 1
        counts.set(tally, count)
        return count > MAX_REWRITES
          ? `the controllers sent "${key}" ${MAX_REWRITES} times within ${REWRITE_WINDOW_MS / 1000} s`
          : undefined
      },
    }
  },
}

export const doesNotThrow: BuiltInInvariant = {
  name: 'does-not-throw',
  start: () => ({
    observe: (happening) =>
      happening.type === 'log' && happening.stack !== undefined
        ? `${happening.controller}: ${happening.message}`
        : undefined,
  }),
}

const validEvents: BuiltInInvariant = {
  name: 'valid-events',
  start: () => ({
    afterRequest({ actor, cluster, request, response }) {
      if (actor !== 'controllers' || request.kind !== 'Event') return undefined
      const isInvalid = response.status === 400 || response.status === 422
      return isInvalid
        ? `${cluster} refused an event: ${String(valueAt(response.body, 'message'))}`
        : undefined
    },
  }),
}

/** For any controller. `stays-quiet` is judged by the wait for rest alone. */
export const generalInvariants: readonly BuiltInInvariant[] = [
  converges,
  { name: STAYS_QUIET, start: () => ({}) },
  doesNotThrow,
  validEvents,
  hubHasOneName,
]
