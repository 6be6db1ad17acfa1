import { describeRef, identityOf } from '../../../../core/objects/object.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { isWorkload, plansOf, shareIn, totalOf } from '../model/ledger.js'
import { annotationOf, isCopyOf, markedOwner } from '../model/marks.js'
import { isPicked, suspends } from '../model/membership.js'
import type { Chronicle } from '../past/chronicle.js'
import { labelsSeen, plannedIn } from '../past/closures.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'
import { guisesOf, onSteps, type Step } from './progress-step.js'

const hasSuspended = (chronicle: Chronicle, owner: string, member: string): boolean =>
  !!chronicle.placements.get(owner)?.spec.suspend &&
  chronicle
    .statesOf(owner)
    .every(
      (state) => state && labelsSeen(chronicle, member).every((labels) => labels && suspends(state, labels)),
    )

/** A placement writes nothing to a member that it has suspended, and no other takes its copies there. */
export const suspendedUntouched: BuiltInInvariant = placementInvariant('suspended-untouched', (chronicle) =>
  onOurWrites('members', ({ cluster, before, after, request }) => {
    const holder = chronicle.placements.get((before && markedOwner(before)) ?? '')
    const owner = [
      annotationOf(request.body, 'placed-by'),
      before && holder && isCopyOf(holder, before) ? markedOwner(before) : undefined,
    ].find((each) => each !== undefined && hasSuspended(chronicle, each, cluster))
    const object = after ?? before
    return owner && object && `${describeRef(object)} was written in ${cluster}, which ${owner} has suspended`
  }),
)

function movedShare(step: Step): string | undefined {
  const { chronicle, before, after } = step
  const isSuspended = (name: string): boolean =>
    isPicked(after, name) &&
    labelsSeen(chronicle, name).length === 1 &&
    guisesOf(step, name).some(({ labels }) => suspends(after, labels))
  for (const { shares: later, ...plan } of [...plansOf(after)].map(([identity, each]) => ({
    identity,
    ...each,
  }))) {
    const [earlier, resource] = [
      plansOf(before).get(plan.identity)?.shares,
      plannedIn(chronicle, [before, after], plan.identity),
    ]
    if (!earlier || !later || !resource || !isWorkload(resource)) continue
    const held = Object.keys(earlier).filter(
      (name) => name in later && labelsSeen(chronicle, name).some((x) => suspends(after, x)),
    )
    if (held.reduce((sum, name) => sum + shareIn(earlier, name), 0) > totalOf(resource)) continue
    const loser = held.find((name) => isSuspended(name) && shareIn(later, name) < shareIn(earlier, name))
    if (loser) return `the suspended ${loser} loses replicas of ${identityOf(resource)}`
  }
  return undefined
}

/** Unless the count falls below what suspended members run. */
export const suspendedKeepsShare: BuiltInInvariant = placementInvariant(
  'suspended-keeps-share',
  (chronicle) => onSteps(chronicle, ({ spec }) => spec.suspend, movedShare),
)
