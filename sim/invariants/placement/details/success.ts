import { itemsAt, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, groupKind, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { succeeded } from '../../../../core/programs/wire.js'
import { MultiMap } from '../../../../core/runtime/caches/multi-map.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { countAt, isAutoscaler, isWorkload, plansOf } from '../model/ledger.js'
import { isContainer, isCopyOf, ownerNameOf } from '../model/marks.js'
import { contains, contentOf } from '../model/paths.js'
import {
  conditionOf,
  entryOf,
  isPlacement,
  isTarget,
  matches,
  type MemberEntry,
  NOT_TRUE,
  type Placement,
  unless,
} from '../model/placement.js'
import { placementInvariant } from '../past/placement-invariant.js'
import { isSharedDependency } from '../model/dependencies.js'
import { spellsOf } from '../rollouts/copy-past.js'
import type { Chronicle } from '../past/chronicle.js'
import { hasReported } from '../model/health.js'
import { labelsSeen } from '../past/closures.js'

/** Whether a copy of the resource is its content and no more, whatever the member. */
const isPlainData = (placement: Placement, resource: KubeObject): boolean =>
  (['/ConfigMap', '/Secret'].includes(groupKind(resource)) ||
    resource.apiVersion.startsWith('example.com/')) &&
  ![...(placement.spec.overrides ?? []), ...(placement.spec.ignoreFields ?? [])].some(({ target }) =>
    isTarget(target, resource),
  )

const imagesOf = (workload: KubeObject): unknown[] =>
  itemsAt(valueAt(workload, 'spec', 'template', 'spec'), 'containers').map((each) => valueAt(each, 'image'))

/** A member of the only placement that cannot have been seen to report on the workload as it is on the hub. */
function memberBehind(chronicle: Chronicle, workload: KubeObject): string | undefined {
  const [placement, ...others] = chronicle.placements.values()
  if (!placement || others.length > 0) return undefined
  const states = chronicle.statesOf(ownerNameOf(placement))
  const isPlain = states.every((state) => state?.metadata.generation === placement.metadata.generation)
  if (!isPlain || placement.spec.overrides || placement.spec.ignoreFields || placement.spec.pick)
    return undefined
  const runsIt = (name: string, copy: KubeObject | undefined): boolean =>
    !!copy &&
    hasReported(copy) &&
    (chronicle.webhooksOf(name, copy.kind).length > 0 || jsonEqual(imagesOf(copy), imagesOf(workload)))
  return placement.status?.clusters?.find(
    ({ name, state, mayHoldCopies }) =>
      ['Synced', 'Suspended'].includes(state) &&
      mayHoldCopies &&
      chronicle.sight.troubledFromMs(name, chronicle.actingSinceMs()) === Infinity &&
      labelsSeen(chronicle, name).every(
        (labels) => labels && matches(placement.spec.clusterSelector, labels),
      ) &&
      !spellsOf(chronicle, name, workload, chronicle.sight.sinceMs(name)).some(({ value }) =>
        runsIt(name, value),
      ),
  )?.name
}

/** Without stages, a member that is called synced has the revision that the status is about. */
function outdatedSuccess(placement: Placement): string | undefined {
  const { spec, status } = placement
  const isCurrent = conditionOf(placement, 'Synced')?.status === 'True' && !spec.rollout
  const behind = status?.clusters?.find(
    ({ state, revision }) => state === 'Synced' && revision !== status.revision,
  )
  return isCurrent && behind ? `it is Synced, and ${behind.name} has another revision` : undefined
}

/** At no moment does a status claim more than has been done, as far as a controller could know. */
export const noFalseSuccess: BuiltInInvariant = placementInvariant('no-false-success', (chronicle) => {
  /** By member and object, the bodies that it has accepted. */
  const accepted = new MultiMap<KubeObject>()
  /** The workloads on which some member has reported. */
  const reported = new Set<string>()
  const undelivered = (placement: Placement, { name, revision }: MemberEntry): KubeObject | undefined => {
    const stored = chronicle.ownerRecord(placement.metadata.uid).revisions.get(revision ?? -1)
    const [resources, shaping] = [stored?.content()?.resources, chronicle.withOverridesOf(placement, stored)]
    return [...(resources?.values() ?? [])].find((resource) => {
      const plan = plansOf(placement).get(identityOf(resource))
      if (isContainer(resource) || (plan && (!plan.shares || isAutoscaler(resource)))) return false
      return ![...accepted.get(`${name} ${identityOf(resource)}`)].some((body) =>
        isCopyOf(placement, body)
          ? !isPlainData(shaping, resource) || contains(contentOf(body), contentOf(resource))
          : [body, resource].some(isSharedDependency),
      )
    })
  }
  const overclaim = (before: Placement, after: Placement): string | undefined => {
    for (const entry of after.status?.clusters ?? []) {
      const { name, state, reason = '' } = entry
      const isAway = state === 'Pending' && ['Unreachable', 'DuplicateCluster'].includes(reason)
      const complaint =
        state === 'Synced' || isAway ? undefined : unless(after, 'Synced', NOT_TRUE, `${name} is ${state}`)
      if (complaint) return complaint
      const missing =
        state === 'Synced' && !jsonEqual(entry, entryOf(before, name)) && undelivered(after, entry)
      if (missing)
        return `${name} is Synced, and has never been given ${describeRef(missing)} of that revision`
    }
    return outdatedSuccess(after)
  }
  /** Who has yet to report on a generation that a hub's workload is newly said to run. */
  const unreported = (before: KubeObject, after: KubeObject): string | undefined => {
    const rises =
      countAt(after, 'status', 'observedGeneration') > countAt(before, 'status', 'observedGeneration')
    const hasSecondName = (): boolean =>
      chronicle.fleet.clusters().some(({ name }) => chronicle.fleet.secondNameAtMs(name) > -Infinity)
    if (!isWorkload(after) || !rises || hasSecondName()) return undefined
    return reported.has(identityOf(after)) ? memberBehind(chronicle, after) : 'any member'
  }
  return {
    afterRequest({ actor, cluster, request, response, writes }, { hub }) {
      const { patchType, dryRun, body } = request as MutatedRequest
      if (cluster !== hub) {
        if (actor === 'controllers' && patchType === 'apply' && !dryRun && succeeded(response))
          accepted.add(`${cluster} ${identityOf(body as KubeObject)}`, body as KubeObject)
        for (const { after } of writes)
          if (after && countAt(after, 'status', 'observedGeneration')) reported.add(identityOf(after))
        return undefined
      }
      const [{ before, after } = {}] = actor === 'controllers' ? writes : []
      if (!before || !after) return undefined
      const behind = unreported(before, after)
      if (behind) return `${describeRef(after)} has an observedGeneration that was not reported by ${behind}`
      const complaint = isPlacement(before) && isPlacement(after) && overclaim(before, after)
      return complaint ? `${describeRef(after)}: ${complaint}` : undefined
    },
  }
})
