import { valueAt } from '../../../../core/objects/json/fields.js'
import type { Probes } from '../../invariant.js'

/** A server's allocator answers a repeated node port with a 500. */
const isMendable = (status: number, message: string): boolean =>
  (status === 422 || message.includes('duplicate nodePort')) &&
  !/field is immutable|denied (the )?request/.test(message)

/** Others' fields are tried for removal only in a copy that was invalid. No other failure is theirs to pay for. */
export function removalTrials(): Probes {
  const invalid = new Set<string>()
  return {
    afterRequest({ actor, cluster, request, response }, { hub }) {
      if (actor !== 'controllers' || cluster === hub || request.verb !== 'patch') return undefined
      const what = `${request.kind} ${request.namespace ?? ''}/${request.name} in ${cluster}`
      if (
        request.patchType === 'apply' &&
        isMendable(response.status, String(valueAt(response.body, 'message')))
      )
        invalid.add(what)
      return request.dryRun && request.patchType === 'json' && !invalid.has(what)
        ? `removals from ${what} were tried, although no apply was refused for what a removal could mend`
        : undefined
    },
  }
}
