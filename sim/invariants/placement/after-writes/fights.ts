import { describeRef } from '../../../../core/objects/object.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { annotationOf, markedOwner } from '../model/marks.js'
import { entryOf, isPlacement } from '../model/placement.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'
import { repairedPaths } from './events.js'

const REPAIRS_IN_A_FIGHT = 5
/** A minute, less the way from the controller's clock to the server. */
const MINUTE_MS = 58_000

/** A field that was changed back five times in a minute then waits a minute, and its member is reported. */
export const fightsSlowDown: BuiltInInvariant = placementInvariant('fights-slow-down', (chronicle) => {
  /** By field, when it was last repaired. */
  const repairs = new Map<string, number[]>()
  const unreported = new Map<string, { owner: string; member: string; what: string; sinceMs: number }>()
  /** A controller does not count a repair that it has forgotten, or whose answer it never got. */
  const countsSinceMs = (member: string): number =>
    Math.max(
      chronicle.restartedAtMs,
      chronicle.troubledAtMs.get(member) ?? 0,
      chronicle.troubledAtMs.get(chronicle.fleet.hub) ?? 0,
    ) + 1_000
  return {
    ...onOurWrites('members', (write) => {
      const { cluster, after } = write
      const [nowMs, owner] = [chronicle.fleet.now(), after && markedOwner(after)]
      if (!after || owner === undefined) return undefined
      const { uid, generation } = chronicle.placements.get(owner)?.metadata ?? {}
      // A new spec starts the count again, and this pass may have read the one before.
      if (chronicle.statesOf(owner).some((state) => state?.metadata.generation !== generation))
        return undefined
      // A copy without `managedFields` has no fields to tell apart, and is adopted whole.
      const isAdoption = annotationOf(after, 'placed-adopting') !== undefined
      for (const path of write.request.mutations || isAdoption ? [] : repairedPaths(write)) {
        const what = `/${path.join('/')} of ${describeRef(after)} in ${cluster}`
        const key = `${what} ${after.metadata.uid} ${uid} ${generation}`
        const times = (repairs.get(key) ?? []).filter(
          (atMs) => atMs > Math.max(nowMs - MINUTE_MS, countsSinceMs(cluster)),
        )
        if (times.length >= REPAIRS_IN_A_FIGHT)
          return `${what} was changed back ${times.length + 1} times in a minute`
        repairs.set(key, [...times, nowMs])
        if (times.length + 1 === REPAIRS_IN_A_FIGHT)
          unreported.set(key, { owner, member: cluster, what, sinceMs: times[0] ?? nowMs })
      }
      return undefined
    }),
    afterWrite({ before }) {
      for (const [key, { owner, member }] of isPlacement(before) ? unreported : []) {
        const placement = chronicle.placements.get(owner)
        const isAsThen = key.endsWith(` ${placement?.metadata.uid} ${placement?.metadata.generation}`)
        if (!placement || !isAsThen || entryOf(placement, member)?.state === 'Failed') unreported.delete(key)
      }
    },
    atRest() {
      const fight = [...unreported.values()].find(({ member, sinceMs }) => sinceMs > countsSinceMs(member))
      return fight && `${fight.what} was fought over, and the member never was Failed`
    },
  }
})
