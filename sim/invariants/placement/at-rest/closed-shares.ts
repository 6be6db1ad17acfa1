import { identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { servingIn } from '../model/health.js'
import { autoscalerOf, capacityOf, isWorkload, type Plan, shareIn, totalOf } from '../model/ledger.js'
import { suspends } from '../model/membership.js'
import { withValue } from '../model/paths.js'
import { preferenceOf } from '../model/placement.js'
import type { FleetMember } from './standing.js'
import { copiesOf, type Survey } from './survey.js'

export const isClosed = ({ placement, cordoned }: Survey, { name, labels }: FleetMember): boolean =>
  cordoned.has(name) || suspends(placement, labels)

export const isDraining = ({ placement, drained }: Survey, { name, labels }: FleetMember): boolean =>
  drained.has(name) && !suspends(placement, labels)

const sumOver = (members: readonly FleetMember[], { shares }: Plan): number =>
  members.reduce((sum, { name }) => sum + shareIn(shares, name), 0)

/** A member that could be given one more replica. */
export const takerOf = (survey: Survey, plan: Plan): FleetMember | undefined =>
  survey.members.find((member) => {
    const { name, reachable } = member
    const { weight = 0, minReplicas = 0, maxReplicas = Infinity } = preferenceOf(survey.placement, name) ?? {}
    const capacity = capacityOf(plan, name, survey.chronicle.fleet.now())
    const most = Math.min(weight > 0 ? Infinity : minReplicas, maxReplicas, capacity)
    return (
      reachable && !isClosed(survey, member) && !plan.refusing.has(name) && shareIn(plan.shares, name) < most
    )
  })

/** A drained member keeps a share only while replicas are missing elsewhere. */
function overstay(survey: Survey, resource: KubeObject, plan: Plan): string | undefined {
  const draining = survey.members.filter((member) => isDraining(survey, member))
  const holder = draining.find(({ name }) => shareIn(plan.shares, name) > 0)
  const workload = isWorkload(resource)
    ? resource
    : [...survey.planned.values()].find((each) => isWorkload(each) && autoscalerOf(each, [resource]))
  if (!holder || !workload || plan.refusing.size > 0) return undefined
  let [elsewhere, spare] = [0, 0]
  for (const { member, copy } of copiesOf(survey, workload)) {
    const serving = Math.min(servingIn(copy), shareIn(plan.shares, member))
    if (draining.some(({ name }) => name === member)) spare += serving
    else elsewhere += isWorkload(resource) ? serving : servingIn(copy)
  }
  const needed = isWorkload(resource) ? totalOf(resource) : plan.floor
  if (draining.some(({ reachable }) => !reachable)) return undefined
  if (needed === undefined)
    return takerOf(survey, plan) && `the drained ${holder.name} keeps its autoscaler, and nothing replaces it`
  // Unready replicas stay beside ready ones that are needed, and otherwise only as far as some are missing.
  const kept = spare > 0 ? spare : sumOver(draining, plan)
  return elsewhere >= needed || (isWorkload(resource) && elsewhere + kept > needed)
    ? `the drained ${holder.name} keeps a share, although ${elsewhere} of ${needed} replicas are ready elsewhere`
    : undefined
}

/** What is wrong with a plan in which some members are suspended, cordoned or drained, as a whole. */
export function flawAroundClosures(survey: Survey, resource: KubeObject, plan: Plan): string | undefined {
  const { members } = survey
  const outsider = Object.keys(plan.shares ?? {}).find(
    (name) => shareIn(plan.shares, name) > 0 && !members.some((member) => member.name === name),
  )
  if (outsider !== undefined) return `${outsider} has a share that it cannot run`
  const staying = members.filter((member) => !isDraining(survey, member))
  const [placed, total] = [sumOver(staying, plan), totalOf(resource)]
  if (placed > total) return `the shares add up to ${placed}, not ${total}`
  const taker = placed < total && takerOf(survey, plan)
  return taker
    ? `the shares of those that stay add up to ${placed}, not ${total}, although ${taker.name} has room`
    : overstay(survey, resource, plan)
}

/** The open members, with what is left for them. Among them the usual rule holds. */
export function amongOpen(survey: Survey, resource: KubeObject, plan: Plan): [Survey, KubeObject, Plan] {
  const members = survey.members.filter((member) => !isClosed(survey, member))
  const field = isWorkload(resource) ? 'replicas' : 'maxReplicas'
  const shares = Object.fromEntries(members.map(({ name }) => [name, shareIn(plan.shares, name)]))
  const rest = withValue(resource, ['spec', field], sumOver(members, plan)) as KubeObject
  const { spec } = survey.placement
  // Federation rounds by the whole count, so only what holds for any method is checked: the limits and the sum.
  const replicas =
    spec.replicas?.method === 'Federation'
      ? { ...spec.replicas, method: 'Webster', rebalance: false }
      : spec.replicas
  const placement = { ...survey.placement, spec: { ...spec, replicas } }
  return [{ ...survey, placement, members }, rest, { ...plan, shares }]
}

/** A member whose revision has another count than the stored plan runs its share of that count. */
export function flawInLaterCount(survey: Survey, resource: KubeObject, plan: Plan): string | undefined {
  const { placement } = survey
  for (const { member, copy, view } of copiesOf(survey, resource)) {
    const own = view.resources.get(identityOf(resource))
    const isFollowing = survey.outlooks.get(member)?.every(({ states }) => states[1] === 'Synced')
    if (!own || !isWorkload(own) || !isFollowing || autoscalerOf(own, view.resources.values())) continue
    const growth = totalOf(own) - totalOf(resource)
    const change = totalOf(copy) - shareIn(plan.shares, member)
    const isPlain =
      placement.spec.replicas?.method !== 'Federation' &&
      !placement.spec.ignoreFields &&
      !placement.status?.scheduling?.outages &&
      plan.refusing.size + plan.capacities.size + survey.drained.size === 0
    if (isPlain && growth !== 0 && (change * growth < 0 || Math.abs(change) > Math.abs(growth)))
      return `${member} runs ${totalOf(copy)} replicas, which is no share of its revision's ${totalOf(own)}`
  }
  return undefined
}
