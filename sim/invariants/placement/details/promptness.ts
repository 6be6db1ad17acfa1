import type { BuiltInInvariant } from '../../invariant.js'
import { unconverged } from '../at-rest/members.js'
import { misdivided } from '../at-rest/replicas.js'
import { complaintAbout } from '../at-rest/survey.js'
import { placementInvariant } from '../past/placement-invariant.js'

/** Every retry comes within a minute, and a member loses its share after 5. */
const LIMITS_MS = [
  [unconverged, 190_000],
  [misdivided, 490_000],
] as const

/** The wait for rest allows 20 minutes, but what is due sooner must not take that long. */
export const settlesInTime: BuiltInInvariant = placementInvariant('settles-in-time', (chronicle) => {
  let firstSeenMs = new Map<string, number>()
  let late: string | undefined
  return {
    // The wait asks no further once one invariant complains, so this one comes first, and complains only at the end.
    atRest(fleet) {
      const earlier = firstSeenMs
      firstSeenMs = new Map()
      for (const [judge, limitMs] of LIMITS_MS) {
        const complaint = complaintAbout(chronicle, judge)
        if (complaint === undefined) continue
        const sinceMs = earlier.get(complaint) ?? fleet.now()
        firstSeenMs.set(complaint, sinceMs)
        if (fleet.now() - sinceMs > limitMs)
          late ??= `for over ${limitMs / 1000} s without a fault, ${complaint}`
      }
      return firstSeenMs.size > 0 ? undefined : late
    },
  }
})
