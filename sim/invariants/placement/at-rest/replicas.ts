import { describeRef, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { canTakeAny, flawIn, unfairMinimum } from '../model/division.js'
import {
  autoscalerOf,
  capacityOf,
  countAt,
  type Counts,
  isAutoscaler,
  isWorkload,
  type Plan,
  plansOf,
  shareIn,
  sumOf,
  totalOf,
} from '../model/ledger.js'
import { overlap } from '../model/paths.js'
import { divides, entryOf, preferenceOf } from '../model/placement.js'
import { fitsNowhere, ignoredPathsOf, REPLICAS, shapeOf } from '../model/shape.js'
import {
  amongOpen,
  flawAroundClosures,
  flawInLaterCount,
  isClosed,
  isDraining,
  takerOf,
} from './closed-shares.js'
import type { FleetMember } from './standing.js'
import { restingInvariant, copiesOf, type Survey } from './survey.js'
import { dividerOf } from './workloads.js'
import { omit } from '../../../../core/objects/json/omit.js'

/** Whether the member has the object in its way, or turns it down. An autoscaler is of no use without its workload. */
function refuses(survey: Survey, member: string, resource: KubeObject, bound: 0 | 1): boolean {
  return !!survey.outlooks.get(member)?.some(({ object, states }) => {
    const isConcerned =
      identityOf(object) === identityOf(resource) || (isWorkload(object) && autoscalerOf(object, [resource]))
    const site = survey.members.find(({ name }) => name === member)
    return (
      isConcerned &&
      ['Conflict', 'Failed'].includes(states[bound]) &&
      !!site &&
      shapeOf(survey.on(site), site, object).is !== 'failed'
    )
  })
}

const ignoresReplicas = ({ placement }: Survey, workload: KubeObject): boolean =>
  ignoredPathsOf(placement, workload).some((path) => overlap(path, REPLICAS))

function flawInShares(survey: Survey, resource: KubeObject, plan: Plan): string | undefined {
  const { placement, members, chronicle } = survey
  const { shares = {}, overflow, refusing } = plan
  const accepting = members.filter(({ name, reachable }) => reachable && !refusing.has(name))
  const unnoticed = accepting.find(({ name }) => refuses(survey, name, resource, 0))
  if (unnoticed) return `${unnoticed.name} refuses it, and keeps its share`
  const wronged = members.find(
    ({ name, reachable }) => reachable && refusing.has(name) && entryOf(placement, name)?.state === 'Synced',
  )
  if (wronged) return `${wronged.name} is on record as refusing it, and is synced`
  const capacitiesOf = (takers: typeof members): Map<string, number> =>
    new Map(takers.map(({ name }) => [name, capacityOf(plan, name, chronicle.fleet.now())]))
  const divisionAmong = (takers: typeof members): string | undefined =>
    flawIn({ placement, resource, shares, overflow, capacities: capacitiesOf(takers) })
  if (accepting.length === members.length) return divisionAmong(members)
  // With nobody to take over, the others keep what they have.
  if (!canTakeAny({ placement, resource, capacities: capacitiesOf(accepting) }))
    return sumOf(shares) > totalOf(resource) ? `the shares add up to ${sumOf(shares)}` : undefined
  const short = copiesOf(survey, resource).find(
    ({ member, copy, view }) =>
      view.resources.get(identityOf(resource)) === resource &&
      !(isWorkload(resource) && autoscalerOf(resource, view.resources.values())) &&
      !refusing.has(member) &&
      !ignoresReplicas(survey, resource) &&
      !copy.metadata.deletionTimestamp &&
      totalOf(copy) < shareIn(shares, member) &&
      entryOf(placement, member)?.state === 'Synced',
  )
  return short ? `${short.member} runs less than its share` : divisionAmong(accepting)
}

/** While drained members keep their autoscalers, the others' minima stand in for what ran. */
function flawInMinima(survey: Survey, autoscaler: KubeObject, plan: Plan): string | undefined {
  const leaving = survey.members.filter((member) => isDraining(survey, member)).map(({ name }) => name)
  const isDrainOn = leaving.some((name) => shareIn(plan.shares, name) > 0)
  if (isDrainOn !== (plan.floor !== undefined))
    return isDrainOn ? undefined : 'a drain that is over is still on record'
  const [shares, minima] = [plan.shares, plan.minima].map((counts = {}) => omit(counts, leaving)) as [
    Counts,
    Counts,
  ]
  const holders = Object.keys(shares).filter((name) => shareIn(shares, name) > 0)
  const wanted = Math.max(countAt(autoscaler, 'spec', 'minReplicas'), plan.floor ?? 0)
  const expected = Math.min(sumOf(shares), wanted > 0 ? Math.max(wanted, holders.length) : 0)
  // With nobody to take over, the drained members' own minima still count.
  const standsIn = ({ name, reachable }: FleetMember): boolean => {
    const { weight = 0, minReplicas = 0 } = preferenceOf(survey.placement, name) ?? {}
    return reachable && holders.includes(name) && !plan.refusing.has(name) && weight + minReplicas > 0
  }
  const most = sumOf(takerOf(survey, plan) || survey.members.some(standsIn) ? minima : (plan.minima ?? {}))
  if (sumOf(minima) > expected || expected > most)
    return `the minima add up to ${sumOf(minima)}, not ${expected}`
  return unfairMinimum(survey.placement, minima, shares)
}

/** Zero pauses an autoscaler, so members follow the hub to it and from it, unless somebody else has scaled them. */
function flawInPause(survey: Survey, workload: KubeObject): string | undefined {
  if (survey.placement.spec.replicas?.mode === 'Member') return undefined
  const stray = copiesOf(survey, workload).find(({ member, copy, view }) => {
    const site = survey.members.find(({ name }) => name === member)
    const own = view.resources.get(identityOf(workload)) ?? workload
    const shape = site && autoscalerOf(own, view.resources.values()) && shapeOf(view, site, own)
    const isFollowing =
      entryOf(survey.placement, member)?.state === 'Synced' &&
      !survey.chronicle.copyRecord(member, copy).isScaled
    return (
      isFollowing &&
      shape?.is === 'copied' &&
      shape.ownPaths.includes(REPLICAS) &&
      !ignoresReplicas(survey, workload) &&
      (totalOf(copy) === 0) !== (totalOf(divides(survey.placement) ? own : shape.content) === 0)
    )
  })
  return stray && `${stray.member} runs ${totalOf(stray.copy)} replicas, and the hub has ${totalOf(workload)}`
}

function flawOf(survey: Survey, resource: KubeObject): string | undefined {
  const divider = dividerOf(survey, resource)
  if (!divider) return isWorkload(resource) ? flawInPause(survey, resource) : undefined
  if (fitsNowhere(divider, resource)) return undefined
  const plan = plansOf(survey.placement).get(identityOf(resource))
  if (!plan) return survey.hasOwnAdapters ? undefined : 'no plan is stored'
  if (!plan.shares) return undefined
  const late = flawInLaterCount(survey, resource, plan)
  if (late) return late
  const flaw = survey.members.some((member) => isClosed(survey, member))
    ? (flawAroundClosures(survey, resource, plan) ?? flawInShares(...amongOpen(survey, resource, plan)))
    : flawInShares(survey, resource, plan)
  return flaw ?? (isAutoscaler(resource) ? flawInMinima(survey, resource, plan) : undefined)
}

export function misdivided(survey: Survey): string | undefined {
  for (const resource of survey.planned.values()) {
    const flaw = flawOf(survey, resource)
    if (flaw) return `${describeRef(resource)}: ${flaw}`
  }
  return undefined
}

/** The stored plan is a right division among the members that can run it. `members-converge` holds members to it. */
export const replicasSum: BuiltInInvariant = restingInvariant('replicas-sum', misdivided)
