import type { BuiltInInvariant, OurWrite, Probes } from '../../invariant.js'
import { Chronicle } from './chronicle.js'

/** An invariant of the placement controller. Its probes find the run's chronicle up to date. */
export const placementInvariant = (
  name: string,
  start: (chronicle: Chronicle) => Probes,
): BuiltInInvariant => ({
  name,
  controller: 'placement',
  start(fleet) {
    const shared = fleet.shared.get(Chronicle) as Chronicle | undefined
    if (shared) return start(shared)
    // Invariants are asked in the order in which they were started, so the first keeps it for all.
    const chronicle = new Chronicle(fleet)
    fleet.shared.set(Chronicle, chronicle)
    const probes = start(chronicle)
    return {
      ...probes,
      observe(happening) {
        chronicle.noteHappening(happening)
        return probes.observe?.(happening, fleet)
      },
      afterRead(served) {
        chronicle.sight.noteRead(served)
        return probes.afterRead?.(served, fleet)
      },
      afterRequest(served) {
        chronicle.noteRequest(served)
        return probes.afterRequest?.(served, fleet)
      },
    }
  },
})

/** Probes that judge each change that the controllers make on the hub, or each on a member. */
export const onOurWrites = (
  where: 'hub' | 'members',
  judge: (write: OurWrite) => string | undefined,
): Probes => (where === 'hub' ? { ourHubWrite: judge } : { ourMemberWrite: judge })
