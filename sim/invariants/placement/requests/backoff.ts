import { valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, type ObjectRef } from '../../../../core/objects/object.js'
import { type ApiResponse, isWrite, succeeded } from '../../../../core/programs/wire.js'
import type { Fault, MutatedRequest } from '../../../faults/fault.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { isAutoscaler } from '../model/ledger.js'
import { annotationOf, isContainer, isOurKind } from '../model/marks.js'
import { entryOf, type MemberEntry } from '../model/placement.js'
import type { Chronicle } from '../past/chronicle.js'
import { placementInvariant } from '../past/placement-invariant.js'

const LONGEST_WAIT_MS = 60_000
const LONGEST_ASKED_MS = 300_000
/** By status: what may pass is tried again sooner than what is refused. */
const FIRST_WAITS_MS = new Map([
  [403, 1_000],
  [422, 1_000],
  [429, 200],
  [500, 200],
  [503, 200],
])
/** What may pass counts as progress for this many failures. */
const PATIENT_FAILURES = 6
/** How much a pass's own requests may shift a write. */
const [EARLY_MS, LATE_MS] = [250, 1_500]

/** The failures in a row of one write. */
interface Streak {
  readonly request: string
  readonly failures: number
  readonly passMs: unknown
  readonly atMs: number
  readonly status: number
  readonly askedMs: number
}

/** Other content, or another object, makes another write. */
const signatureOf = ({ body }: MutatedRequest): string =>
  [annotationOf(body, 'placed-digest'), valueAt(body, 'metadata', 'uid')].join()

function flawInRetry(
  { failures, atMs, status, askedMs }: Streak,
  nowMs: number,
  entry?: MemberEntry,
): string | undefined {
  const firstMs = FIRST_WAITS_MS.get(status) ?? 0
  const dueMs = Math.max(
    Math.min(firstMs * 2 ** (failures - 1), LONGEST_WAIT_MS),
    Math.min(askedMs, LONGEST_ASKED_MS),
  )
  const waitedMs = nowMs - atMs
  if (waitedMs < dueMs - EARLY_MS || waitedMs > dueMs + LATE_MS + (askedMs && LATE_MS))
    return `is sent again ${waitedMs} ms after failure ${failures}, and was due after ${dueMs} ms`
  const hasLasted = firstMs > 200 || failures > PATIENT_FAILURES
  const isReported = entry?.state === 'Failed' || (!hasLasted && entry?.state !== 'Synced')
  return isReported ? undefined : `has failed ${failures} times, and its member is ${entry?.state}`
}

/** Faults that fail a member's patches with an answer leave every wait known. */
const keepsTime = (fault: Fault, hub: string): boolean =>
  fault.type === 'mutate' ||
  (fault.type === 'failRequests' &&
    fault.cluster !== hub &&
    fault.verb === 'patch' &&
    !fault.applied &&
    !fault.after &&
    !fault.from &&
    FIRST_WAITS_MS.has(fault.status))

const isTimed = ({ placements, fleet }: Chronicle): boolean =>
  placements.size === 1 &&
  [...placements.values()].every(
    ({ spec }) => !spec.rollout && !spec.pick && spec.replicas?.mode !== 'Divide',
  ) &&
  fleet.faults.every(({ fault }) => keepsTime(fault, fleet.hub))

/** The streak with one more answer. Requests that a pass repeats count once. */
function extendedBy(
  streak: Streak | undefined,
  request: MutatedRequest,
  response: ApiResponse,
  atMs: number,
): Streak | 'untold' {
  const { status, retryAfterMs: askedMs = 0, body } = response
  if (!FIRST_WAITS_MS.has(status) || /metadata\.uid|being terminated/.test(String(valueAt(body, 'message'))))
    return 'untold'
  const passMs = valueAt(request, 'origin', 'startedMs')
  const failures = (streak?.failures ?? 0) + (streak?.passMs === passMs ? 0 : 1)
  return { request: signatureOf(request), failures, passMs, atMs, status, askedMs }
}

/** The wait before a failed write is sent again doubles up to a minute, and is no less than the server asks for. */
export const retriesBackOff: BuiltInInvariant = placementInvariant('retries-back-off', (chronicle) => {
  /** By member and object. A streak is `untold` if it may have been cut short, or begun again, unseen. */
  const streaks = new Map<string, Streak | 'untold'>()
  const doubt = (isConcerned: (key: string) => boolean): void => {
    for (const key of streaks.keys()) if (isConcerned(key)) streaks.set(key, 'untold')
  }
  function judge(cluster: string, request: MutatedRequest, response: ApiResponse): string | undefined {
    const [key, nowMs] = [`${cluster} ${describeRef(request as ObjectRef)}`, chronicle.fleet.now()]
    const placement = chronicle.placements.get(annotationOf(request.body, 'placed-by') ?? '')
    if (!placement || request.dryRun || request.patchType !== 'apply')
      return void doubt((each) => each === key)
    const earlier = isTimed(chronicle) && !chronicle.mayHaveOlderSpec(placement) ? streaks.get(key) : 'untold'
    const streak =
      typeof earlier === 'object' && earlier.request === signatureOf(request) ? earlier : undefined
    if (succeeded(response)) streaks.delete(key)
    else streaks.set(key, earlier === 'untold' ? earlier : extendedBy(streak, request, response, nowMs))
    const isRetry = streak && streak.passMs !== valueAt(request, 'origin', 'startedMs')
    return isRetry ? flawInRetry(streak, nowMs, entryOf(placement, cluster)) : undefined
  }
  return {
    observe(happening) {
      if (happening.type === 'fleet') doubt(() => true)
      if (happening.type !== 'request' || !isWrite(happening.request)) return undefined
      const { actor, cluster, request, response } = happening
      const object = describeRef(request as ObjectRef)
      if (actor !== 'controllers') {
        const concernsAll = isOurKind(request) || isContainer(request) || isAutoscaler(request)
        return void doubt((key) => concernsAll || key.endsWith(` ${object}`))
      }
      const flaw = judge(cluster, request as MutatedRequest, response)
      return flaw && `the write of ${object} in ${cluster} ${flaw}`
    },
  }
})
