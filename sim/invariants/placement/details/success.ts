import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { describeRef, groupKind, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { succeeded } from '../../../../core/programs/wire.js'
import { MultiMap } from '../../../../core/runtime/caches/multi-map.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { countAt, isAutoscaler, isWorkload, plansOf } from '../model/ledger.js'
import { isContainer, isCopyOf } from '../model/marks.js'
import { contains, contentOf } from '../model/paths.js'
import {
  entryOf,
  isPlacement,
  isTarget,
  type MemberEntry,
  NOT_TRUE,
  type Placement,
  unless,
} from '../model/placement.js'
import { placementInvariant } from '../past/placement-invariant.js'

/** Whether a copy of the resource is its content and no more, whatever the member. */
const isPlainData = (placement: Placement, resource: KubeObject): boolean =>
  (['/ConfigMap', '/Secret'].includes(groupKind(resource)) ||
    resource.apiVersion.startsWith('example.com/')) &&
  ![...(placement.spec.overrides ?? []), ...(placement.spec.ignoreFields ?? [])].some(({ target }) =>
    isTarget(target, resource),
  )

/** At no moment does a status claim more than has been done, as far as a controller could know. */
export const noFalseSuccess: BuiltInInvariant = placementInvariant('no-false-success', (chronicle) => {
  /** By member and object, the bodies that it has accepted. */
  const accepted = new MultiMap<KubeObject>()
  /** The workloads on which some member has reported. */
  const reported = new Set<string>()
  const undelivered = (placement: Placement, { name, revision }: MemberEntry): KubeObject | undefined => {
    const resources = chronicle
      .ownerRecord(placement.metadata.uid)
      .revisions.get(revision ?? -1)
      ?.content()?.resources
    return [...(resources?.values() ?? [])].find((resource) => {
      const plan = plansOf(placement).get(identityOf(resource))
      if (isContainer(resource) || (plan && (!plan.shares || isAutoscaler(resource)))) return false
      return ![...accepted.get(`${name} ${identityOf(resource)}`)].some(
        (body) =>
          isCopyOf(placement, body) &&
          (!isPlainData(placement, resource) || contains(contentOf(body), contentOf(resource))),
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
    return undefined
  }
  /** A hub's workload is said to run its generation although no member has reported on it. */
  const isPremature = (before: KubeObject, after: KubeObject): boolean =>
    isWorkload(after) &&
    countAt(after, 'status', 'observedGeneration') > countAt(before, 'status', 'observedGeneration') &&
    !reported.has(identityOf(after)) &&
    chronicle.fleet.clusters().every(({ name }) => chronicle.fleet.secondNameAtMs(name) === -Infinity)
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
      if (isPremature(before, after))
        return `${describeRef(after)} has an observedGeneration that no member has reported`
      const complaint = isPlacement(before) && isPlacement(after) && overclaim(before, after)
      return complaint ? `${describeRef(after)}: ${complaint}` : undefined
    },
  }
})
