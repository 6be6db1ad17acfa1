import type { BuiltInInvariant } from '../../invariant.js'
import { unconverged } from '../at-rest/members.js'
import { misdivided } from '../at-rest/replicas.js'
import { complaintAbout } from '../at-rest/survey.js'
import { placementInvariant } from '../past/placement-invariant.js'
import { onSteps, type Step } from '../rollouts/progress-step.js'
import { deadlineMsOf, isStopped, passedIn, soakMsOf, stagesIn } from '../model/stages.js'
import { plansOf, shareIn } from '../model/ledger.js'
import { clocksIn } from '../rollouts/clocks.js'
import { LOST_MS } from '../model/membership.js'

/** Every retry comes within a minute, and a member loses its share after 5. */
const LIMITS_MS = [
  [unconverged, 190_000],
  [misdivided, 490_000],
] as const

/** Far longer than a pass takes, even one that waits for a member that is cut off. */
const TIMER_SLACK_MS = 45_000

/** The stored waits that this step ends, each with when it ran out. */
function waitsEndedBy({ before, after }: Step): [what: string, dueMs: number][] {
  const [earlier, progress] = [before.status?.rollout, after.status?.rollout]
  const waits: [string, number][] = []
  const stage = stagesIn(after).find(({ name }) => name === earlier?.stage)
  if (stage && earlier?.soakingSince && passedIn(progress, stage) === earlier.revision)
    waits.push(['its soak', Date.parse(earlier.soakingSince) + soakMsOf(stage)])
  if (isStopped(progress))
    for (const [name, since] of clocksIn(earlier))
      waits.push([`the deadline of ${name}`, Date.parse(since) + deadlineMsOf(after)])
  for (const { name, since } of before.status?.scheduling?.outages ?? []) {
    const isTakenOver = [...plansOf(before)].some(
      ([identity, { shares, capacities, refusing }]) =>
        shareIn(shares, name) > 0 &&
        capacities.size + refusing.size === 0 &&
        !!plansOf(after).get(identity)?.shares &&
        shareIn(plansOf(after).get(identity)?.shares, name) === 0,
    )
    // The taker may first have to be picked, and a pick has a clock of its own.
    const starts = [since, ...(before.status?.picks ?? []).flatMap(({ lostSince }) => lostSince ?? [])]
    if (isTakenOver)
      waits.push([`the grace period of ${name}`, Math.max(...starts.map(Date.parse)) + LOST_MS])
  }
  return waits
}

/** A wait is acted on when it runs out, unless something else has happened since. */
function overslept(step: Step, stirredAtMs: number): string | undefined {
  const { fleet, restartedAtMs } = step.chronicle
  const quietSinceMs = Math.max(stirredAtMs, restartedAtMs, fleet.faults.at(-1)?.atMs ?? 0)
  const isSlowed = fleet.faults.some(({ fault }) => !['partition', 'heal', 'mutate'].includes(fault.type))
  const isHubAway = step.chronicle.troubledAtMs.has(fleet.hub)
  const late = waitsEndedBy(step).find(
    ([, dueMs]) => quietSinceMs < dueMs && dueMs + TIMER_SLACK_MS < fleet.now(),
  )
  return late && !isSlowed && !isHubAway
    ? `${late[0]} ran out ${Math.round((fleet.now() - late[1]) / 1000)} s before it was acted on`
    : undefined
}

/** The wait for rest allows 20 minutes, but what is due sooner must not take that long. */
export const settlesInTime: BuiltInInvariant = placementInvariant('settles-in-time', (chronicle) => {
  let firstSeenMs = new Map<string, number>()
  let late: string | undefined
  let stirredAtMs = 0
  return {
    observe({ actor }, fleet) {
      if (actor === 'user') stirredAtMs = fleet.now()
    },
    ...onSteps(
      chronicle,
      () => true,
      (step) => overslept(step, stirredAtMs),
    ),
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
