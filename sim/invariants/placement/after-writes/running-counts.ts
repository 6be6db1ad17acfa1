// What members run, where it matters beside the stored plan.

import { describeRef, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import type { OurWrite } from '../../invariant.js'
import type { Division } from '../model/division.js'
import { type Counts, isWorkload, plansOf, sumOf, totalOf } from '../model/ledger.js'
import { isCopyOf, labelOf, markedOwner } from '../model/marks.js'
import type { Placement } from '../model/placement.js'
import type { Chronicle } from '../past/chronicle.js'
import { plannedIn } from '../past/closures.js'
import { spellsOf } from '../rollouts/copy-past.js'
import type { Step } from '../rollouts/progress-step.js'

/** Each count that the pass may have seen the member run. Undefined if it may not have been able to read it. */
function countsSeen(
  chronicle: Chronicle,
  placement: Placement,
  member: string,
  workload: KubeObject,
): number[] | undefined {
  const { sight, fleet } = chronicle
  const isInFleet = fleet.clusters().some(({ name }) => name === member)
  if (!isInFleet || sight.troubledFromMs(member, chronicle.actingSinceMs()) < Infinity) return undefined
  return spellsOf(chronicle, member, workload, sight.sinceMs(member)).map(({ value }) =>
    value && isCopyOf(placement, value) && labelOf(value, 'placed-by') ? totalOf(value) : 0,
  )
}

/** Without a stored plan, what members run stands for one, unless that is more than there is to divide. */
export function planInForce({ chronicle, after }: Step, { resource, shares }: Division): Counts | undefined {
  const seen = Object.keys(shares).map(
    (name) => [name, countsSeen(chronicle, after, name, resource)] as const,
  )
  if (!isWorkload(resource) || seen.some(([, counts]) => new Set(counts).size !== 1)) return undefined
  const running = Object.fromEntries(seen.map(([name, counts]) => [name, counts?.[0] ?? 0]))
  return sumOf(running) <= totalOf(resource) ? running : {}
}

/** While a member refuses, running replicas are not removed until the member that is to run them has accepted them. */
export function hastyRemoval(
  chronicle: Chronicle,
  { cluster, before, request }: OurWrite,
): string | undefined {
  const sent = request.body as KubeObject
  const owner =
    before && request.patchType === 'apply' && isWorkload(before) ? markedOwner(before) : undefined
  if (!before || owner === undefined || totalOf(sent) >= totalOf(before)) return undefined
  const identity = identityOf(before)
  const isHasty = (state: Placement | undefined): boolean => {
    const plan = state && plansOf(state).get(identity)
    const planned = state && plannedIn(chronicle, [state], identity)
    if (!state || !planned || !plan?.shares || !(cluster in plan.shares)) return false
    if (plan.refusing.size === 0 || plan.refusing.has(cluster) || state.spec.ignoreFields) return false
    // A member that has lost its share may still run it.
    const most = [...new Set([...Object.keys(plan.shares), ...plan.refusing])].map((name) =>
      name === cluster
        ? totalOf(sent)
        : Math.max(...(countsSeen(chronicle, state, name, before) ?? [Infinity])),
    )
    const isOwnCount = countsSeen(chronicle, state, cluster, before)
      ?.slice(0, -1)
      .every((count) => count > totalOf(sent))
    return (
      !!isOwnCount &&
      most.reduce((sum, count) => sum + count) < Math.min(sumOf(plan.shares), totalOf(planned))
    )
  }
  return chronicle.statesOf(owner).every(isHasty)
    ? `${describeRef(before)} is scaled down in ${cluster}, before another member has accepted those replicas`
    : undefined
}
