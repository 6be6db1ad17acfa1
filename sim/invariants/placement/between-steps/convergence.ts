import { describeRef, type KubeObject, type ObjectRef } from '../../../../core/objects/object.js'
import { isAbsence, type ApiResponse, succeeded } from '../../../../core/programs/wire.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { unstoredSelection } from '../at-rest/members.js'
import { mismatchesIn } from '../at-rest/mismatches.js'
import { describeFault, type Outlook, STATES } from '../at-rest/outlook.js'
import { complaintAbout, type Survey } from '../at-rest/survey.js'
import { unlessExplained } from '../model/wording.js'
import { entryOf, isSchedulable, unless } from '../model/placement.js'
import { placementInvariant } from '../past/placement-invariant.js'
import { wasUnwatched } from '../rollouts/copy-past.js'

/** The longest wait before a request that failed is sent again. */
const RETRY_MS = 61_000
/** Twice the interval at which a placement looks again at what is in its way. */
const RECHECKS_MS = 21_000

/** With these, nothing keeps a member from having its other copies put right. */
const REASONS_OF_ONE_OBJECT = ['WriteRefused', 'Conflict', 'Deleting']

const isFailure = (response: ApiResponse): boolean => !succeeded(response) && !isAbsence(response)

interface Circumstances {
  /** Whether the object's last write to that member failed. */
  isRefused(member: string, object: KubeObject): boolean
  /** Whether nobody else has written for so long that placements which wait for each other have all looked again. */
  readonly isLong: boolean
}

function wrongState(
  member: string,
  state: string | undefined,
  objects: readonly Outlook[],
): string | undefined {
  const rank = STATES.findIndex((each) => each === state)
  const [mildest = 0, gravest = 0] = [0, 1].map((end) =>
    Math.max(0, ...objects.map(({ states }) => STATES.indexOf(states[end] ?? 'Synced'))),
  )
  return rank < 0 || (mildest <= rank && rank <= gravest)
    ? undefined
    : `${member} is ${state}, and should be ${STATES[rank < mildest ? mildest : gravest]}`
}

function overdueWork(
  { placement, outlooks, chronicle }: Survey,
  { isRefused, isLong }: Circumstances,
): string | undefined {
  const { rollout, pick, replicas } = placement.spec
  for (const [member, objects] of outlooks) {
    const { state, reason = '' } = entryOf(placement, member) ?? {}
    const isSettled =
      isLong &&
      !(rollout ?? pick ?? replicas) &&
      state !== 'Failed' &&
      !objects.some(({ object }) => isRefused(member, object))
    const isOverdue = ({ object, fault }: Outlook): boolean =>
      state === 'Synced' || isSettled
        ? fault !== undefined
        : REASONS_OF_ONE_OBJECT.includes(reason) &&
          !!fault?.startsWith('differs') &&
          !isRefused(member, object)
    const isNoticed = ({ object }: Outlook): boolean =>
      isLong || !wasUnwatched(chronicle, member, object, chronicle.fleet.now() - RECHECKS_MS)
    const overdue = objects.filter(isOverdue).find(isNoticed)
    const complaint = overdue
      ? describeFault(member, overdue)
      : isSettled && wrongState(member, state, objects)
    if (complaint) return complaint
  }
  return undefined
}

function misjudgedSpec(survey: Survey): string | undefined {
  const { placement, phase, selection, members } = survey
  if (phase !== 'running' && phase !== 'halted') return undefined
  const isCalledInvalid = !!placement.status?.conditions?.some(({ reason }) => reason === 'InvalidSpec')
  if (!isSchedulable(placement))
    return isCalledInvalid ? undefined : 'its spec is invalid, and no condition says so'
  if (!selection)
    return unless(placement, 'Snapshotted', ['False'], 'no revision can be made of what it selects')
  if (phase !== 'running' || members.length === 0 || placement.spec.pick) return undefined
  if (isCalledInvalid) return 'its spec is valid, and a condition says that it is not'
  const [mismatch] = mismatchesIn({ ...survey, members: survey.matching, resources: survey.aim })
  if (!mismatch) return unless(placement, 'Matched', ['True'], 'all that the spec names is there')
  return mismatch.reason
    ? unlessExplained(placement, 'Matched', [mismatch.reason], mismatch.name)
    : unless(placement, 'Matched', ['False'], 'something that it needs is not to be had')
}

/** Until the first fault, each step is answered at once, so a later step cannot hide a wrong answer. */
export const rightBetweenSteps: BuiltInInvariant = placementInvariant('right-between-steps', (chronicle) => {
  const refused = new Set<string>()
  const isRefused = (member: string, object: KubeObject): boolean =>
    refused.has(`${member} ${describeRef(object)}`)
  /** A kind that was unknown, or a snapshot that was refused, is tried again only after a while. */
  let waitsUntilMs = 0
  let editedAtMs = 0
  return {
    observe(happening, fleet) {
      if (happening.type === 'fleet') editedAtMs = fleet.now()
    },
    afterRead({ actor, response }, fleet) {
      if (actor === 'controllers' && isFailure(response) && response.status !== 409)
        waitsUntilMs = fleet.now() + RETRY_MS
    },
    afterRequest({ actor, cluster, request, response }, fleet) {
      if (actor === 'user') editedAtMs = fleet.now()
      if (actor !== 'controllers') return
      const hasFailed = isFailure(response)
      if (hasFailed && response.status !== 409 && cluster === fleet.hub) waitsUntilMs = fleet.now() + RETRY_MS
      if ((request as MutatedRequest).dryRun) return
      const key = `${cluster} ${describeRef(request as ObjectRef)}`
      if (hasFailed) refused.add(key)
      else refused.delete(key)
    },
    atSilence(_, fleet) {
      const circumstances = { isRefused, isLong: fleet.now() - editedAtMs > RECHECKS_MS }
      const judge = (survey: Survey): string | undefined =>
        unstoredSelection(survey) ?? misjudgedSpec(survey) ?? overdueWork(survey, circumstances)
      return fleet.now() < waitsUntilMs ? undefined : complaintAbout(chronicle, judge)
    },
  }
})
