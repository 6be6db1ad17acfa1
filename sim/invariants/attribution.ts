import { valueAt } from '../../core/objects/json/fields.js'
import type { ApiRequest } from '../../core/programs/wire.js'
import type { BuiltInInvariant } from './invariant.js'

/** The controller whose write it is. The recorder sends events outside any pass, under the controller's name. */
export const writerOf = (request: ApiRequest): unknown =>
  valueAt(request, 'origin', 'controller') ?? valueAt(request, 'fieldManager')

/** To an invariant about one controller, what the others write is somebody else's doing, as a user's is. */
export function besideOthers(invariant: BuiltInInvariant): BuiltInInvariant {
  const { controller } = invariant
  if (controller === undefined) return invariant
  const isOthers = ({ actor, request }: { actor: string; request: ApiRequest }): boolean =>
    actor === 'controllers' && (writerOf(request) ?? controller) !== controller
  return {
    ...invariant,
    start(state) {
      const probes = invariant.start(state)
      let byOthers = false
      return {
        ...probes,
        afterRequest(served, fleet) {
          byOthers = isOthers(served)
          if (!byOthers) return probes.afterRequest?.(served, fleet)
          const writes = served.writes.map((write) => ({ ...write, actor: 'user' as const }))
          return probes.afterRequest?.({ ...served, actor: 'user', writes }, fleet)
        },
        ourHubWrite: (write) => (byOthers ? undefined : probes.ourHubWrite?.(write)),
        ourMemberWrite: (write) => (byOthers ? undefined : probes.ourMemberWrite?.(write)),
        afterWrite: (write, fleet) =>
          probes.afterWrite?.(byOthers ? { ...write, actor: 'user' } : write, fleet),
        observe: (happening, fleet) =>
          probes.observe?.(
            happening.type === 'request' && isOthers(happening) ? { ...happening, actor: 'user' } : happening,
            fleet,
          ),
      }
    },
  }
}
