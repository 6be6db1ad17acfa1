import { extended } from '../../../../core/objects/json/fields.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { Served, Write } from '../../../world/served.js'
import type { BuiltInInvariant, Inspection, Probes } from '../../invariant.js'
import { Chronicle } from './chronicle.js'

const chronicles = new WeakMap<Inspection, Chronicle>()

/** An invariant of the placement controller. Its probes find the run's chronicle up to date. */
export const placementInvariant = (
  name: string,
  start: (chronicle: Chronicle) => Probes,
): BuiltInInvariant => ({
  name,
  controller: 'placement',
  start(fleet) {
    const shared = chronicles.get(fleet)
    if (shared) return start(shared)
    // Invariants are asked in the order in which they were started, so the first keeps it for all.
    const chronicle = new Chronicle(fleet)
    chronicles.set(fleet, chronicle)
    const probes = start(chronicle)
    return {
      ...probes,
      observe(happening) {
        chronicle.noteHappening(happening)
        return probes.observe?.(happening, fleet)
      },
      afterRequest(served) {
        chronicle.noteRequest(served)
        return probes.afterRequest?.(served, fleet)
      },
    }
  },
})

/** A change that the controllers made, with the request that made it. */
export interface OurWrite extends Write {
  readonly request: MutatedRequest
}

/** Probes that judge each change that the controllers make on the hub, or each on a member. */
export const onOurWrites = (
  where: 'hub' | 'members',
  judge: (write: OurWrite) => string | undefined,
): Required<Pick<Probes, 'afterRequest'>> => ({
  afterRequest({ actor, cluster, request, writes }: Served, { hub }) {
    if (actor !== 'controllers' || writes.length === 0 || (cluster === hub) !== (where === 'hub'))
      return undefined
    return writes.map((write) => judge(extended(write, { request: request as MutatedRequest }))).find(Boolean)
  },
})
