import { jsonEqual, own } from '../../../../core/objects/json/fields.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { restingInvariant, type Survey } from '../at-rest/survey.js'
import { plansOf, shareIn } from '../model/ledger.js'
import { isSettledOn, LOST_MS, saysCordon, saysDrain, suspends } from '../model/membership.js'
import { conditionOf, matches, type Placement } from '../model/placement.js'
import type { Pick } from '../model/rollout-fields.js'
import type { Member } from '../model/shape.js'
import { fleetMemberStates, labelsSeen } from '../past/closures.js'
import { placementInvariant } from '../past/placement-invariant.js'
import { RECOVERY_MS } from '../past/sight.js'
import { isAvailableAtRest, SLACK_MS } from './advancing.js'
import { isKnownSilent, wasUnavailable } from './availability.js'
import { guisesOf, mayBeKeptOut, onSteps, type Step } from './progress-step.js'

const picksOf = ({ status }: Placement): readonly Pick[] => status?.picks ?? []

const hasPick = (placement: Placement, member: string): boolean =>
  picksOf(placement).some(({ name }) => name === member)

const valueOn = ({ spec }: Placement, { labels }: Member): string | undefined =>
  own(labels, spec.pick?.spreadBy ?? '')

/** Whether the member has really given trouble for the 5 minutes that its record claims. */
const mayBeLost = ({ chronicle: { sight, fleet } }: Step, { name, lostSince }: Pick): boolean =>
  lostSince !== undefined && sight.troubledFromMs(name, Date.parse(lostSince)) + LOST_MS <= fleet.now()

function mayHaveBeenBarred(step: Step, name: string): boolean {
  const { chronicle, after } = step
  return (
    labelsSeen(chronicle, name).some((labels) => !labels || !matches(after.spec.clusterSelector, labels)) ||
    mayBeKeptOut(step, name)
  )
}

/** The picks that stay and may be serving. One that is leaving is not counted on, but stands for one that is awaited. */
function serving(step: Step): Pick[] {
  const { chronicle, after: placement } = step
  return picksOf(placement).filter(({ name, leaving }) => {
    const indexes = [step.before, placement].map((state) =>
      placement.spec.rollout ? chronicle.revisionGiven(state, name)?.index : placement.status?.revision,
    )
    const isServing = (member: Member): boolean =>
      indexes.some((index) => index !== undefined && !wasUnavailable(chronicle, { placement, member, index }))
    return leaving || guisesOf(step, name).some(isServing)
  })
}

function lostPick(step: Step, count: number): string | undefined {
  const { chronicle, before, after } = step
  const dropped = picksOf(before).filter(
    ({ name }) => !hasPick(after, name) && !mayHaveBeenBarred(step, name),
  )
  const isSurplus = picksOf(before).filter(({ leaving }) => !leaving).length > count
  for (const pick of dropped) {
    const { name, leaving } = pick
    if (isSurplus && picksOf(after).length >= count) continue
    const isSuspended = labelsSeen(chronicle, name).every((labels) => suspends(after, labels))
    if (mayBeLost(step, pick) && (leaving || !isSuspended)) continue
    if (isSuspended || !(leaving || fleetMemberStates(chronicle, name).some(saysDrain)))
      return `${name} is no longer picked, although it is neither deselected, drained nor lost`
    if (isSettledOn(before, name) && serving(step).length < count)
      return `the drained ${name} is let go before ${count} others are available`
  }
  return undefined
}

/** Those that the pass must have found fit to be picked. */
const openMembers = (step: Step): Member[] =>
  step.chronicle.fleet.clusters().filter(({ name, labels }) => {
    const { chronicle, before, after } = step
    return (
      name !== chronicle.fleet.hub &&
      chronicle.fleet.secondNameAtMs(name) < chronicle.actingSinceMs() - RECOVERY_MS &&
      ![before, after].some((state) => hasPick(state, name)) &&
      labelsSeen(chronicle, name).length === 1 &&
      matches(after.spec.clusterSelector, labels) &&
      !suspends(after, labels) &&
      !fleetMemberStates(chronicle, name).some(saysCordon) &&
      chronicle.sight.troubledFromMs(name, chronicle.actingSinceMs()) === Infinity
    )
  })

function badPick(step: Step): string | undefined {
  const { chronicle, before, after } = step
  const isKept = (name: string): boolean =>
    before.status?.picks ? hasPick(before, name) : isSettledOn(before, name)
  const fresh = picksOf(after).filter(({ name }) => !isKept(name))
  const cordoned = fresh.find(({ name }) => fleetMemberStates(chronicle, name).every(saysCordon))
  if (cordoned) return `the cordoned ${cordoned.name} is picked`
  const guises = picksOf(after).flatMap(({ name, leaving }) => (leaving ? [] : [guisesOf(step, name)]))
  if (fresh.length === 0 || guises.some((each) => each.length !== 1)) return undefined
  const crowdOf = (member: Member): number =>
    guises.flat().filter((other) => valueOn(after, other) === valueOn(after, member)).length
  for (const member of guises.flat().filter(({ name }) => !isKept(name))) {
    const rarer = openMembers(step).find((other) => crowdOf(other) < crowdOf(member) - 1)
    if (rarer) return `${member.name} is picked, although ${rarer.name} would spread the choice better`
  }
  const last = guises.flat().findLast(({ name }) => !isKept(name))
  if (!last || picksOf(before).some(({ leaving }) => leaving)) return undefined
  const claimOf = (member: Member): number =>
    2 * Number(isSettledOn(before, member.name)) + Number(valueOn(after, member) !== undefined)
  const isAsRare = (other: Member): boolean =>
    valueOn(after, other) === valueOn(after, last) || crowdOf(other) < crowdOf(last)
  const better = openMembers(step).find(
    (other) => suspends(after, last.labels) || (isAsRare(other) && claimOf(other) > claimOf(last)),
  )
  return better && `${last.name} is picked, although ${better.name} comes first`
}

/** Sound picks keep their order. A lower count drops the newest of the most crowded value, and a suspended one last. */
function wrongSurvivors(step: Step, count: number): string | undefined {
  const { chronicle, before, after } = step
  const left = picksOf(before).flatMap(({ name, leaving, lostSince }) => {
    const [labels, ...earlier] = labelsSeen(chronicle, name)
    const isSound =
      !leaving &&
      !lostSince &&
      !mayHaveBeenBarred(step, name) &&
      !fleetMemberStates(chronicle, name).some(saysDrain)
    return labels && isSound && earlier.length === 0 ? { name, labels } : []
  })
  if (left.length < picksOf(before).length || jsonEqual(picksOf(before), picksOf(after))) return undefined
  while (left.length > count) {
    const crowds = left.map((member) =>
      suspends(after, member.labels)
        ? 0
        : left.filter((other) => valueOn(after, other) === valueOn(after, member)).length,
    )
    left.splice(crowds.lastIndexOf(Math.max(...crowds)), 1)
  }
  return left.every(({ name }, i) => picksOf(after)[i]?.name === name)
    ? undefined
    : `the picks that stay should be ${left.map(({ name }) => name).join(', ')}`
}

function flawInRecord({ chronicle, before, after }: Step): string | undefined {
  for (const { name, leaving, lostSince } of picksOf(after)) {
    const earlier = picksOf(before).find((each) => each.name === name)
    if (!earlier && before.status?.picks && isKnownSilent(chronicle, name))
      return `${name} is picked, and does not answer`
    const mayLeave = isSettledOn(before, name) && fleetMemberStates(chronicle, name).some(saysDrain)
    if (leaving && !earlier?.leaving && !mayLeave) return `${name} is leaving without cause`
    if (lostSince && lostSince !== (earlier?.lostSince ?? lostSince))
      return `the outage of ${name} starts again`
    const outageMs = chronicle.fleet.now() - Date.parse(earlier?.lostSince ?? '')
    // The record's time is rounded up to a second.
    if (!lostSince && chronicle.sight.cutOffMs(name) > outageMs + 1000)
      return `the outage of ${name} ends, and it does not answer`
  }
  if (!after.status?.picks || conditionOf(after, 'Scheduled')?.status !== 'True') return undefined
  const abandoned = [...plansOf(after).values()]
    .flatMap(({ shares = {} }) => Object.keys(shares).filter((name) => shareIn(shares, name) > 0))
    .find((name) => !hasPick(after, name))
  return abandoned && `${abandoned} is let go while it has a share`
}

function flawAtRest(survey: Survey): string | undefined {
  const { placement, matching, members, cordoned, chronicle } = survey
  const count = placement.spec.pick?.count
  if (count === undefined) return placement.status?.picks && 'it picks nothing, and reports picks'
  const stray = picksOf(placement).find(({ name }) => !members.some((member) => member.name === name))
  if (stray) return `${stray.name} is picked, and cannot be`
  const firm = picksOf(placement).filter(({ leaving }) => !leaving)
  const open = matching.find(
    ({ name, reachable }) => reachable && !cordoned.has(name) && !hasPick(placement, name),
  )
  if (firm.length > count || (firm.length < count && open))
    return `${firm.length} members are picked, not ${count}`
  for (const member of members) {
    const { name, lostSince, leaving } = picksOf(placement).find((each) => each.name === member.name) as Pick
    if (survey.on(member).hold === 'suspended') continue
    if (member.reachable === (lostSince !== undefined))
      return `the outage of ${name} is not on record as it is`
    const isLost =
      !member.reachable && chronicle.fleet.now() > Date.parse(lostSince ?? '') + LOST_MS + SLACK_MS
    if (!leaving && open && (isLost || survey.drained.has(name)))
      return `${name} stays picked, although ${open.name} could replace it`
    const keepsShare = [...plansOf(placement).values()].some(({ shares }) => shareIn(shares, name) > 0)
    const others = members.filter(
      (each) => firm.some((pick) => pick.name === each.name) && isAvailableAtRest(survey, each),
    )
    if (leaving && !keepsShare && others.length >= count)
      return `the drained ${name} stays, although its replacement is available`
  }
  return undefined
}

/** Picks are evenly spread, and stay until their member is deselected, drained and replaced, or lost. */
export const picksFollowRule: BuiltInInvariant = placementInvariant('picks-follow-rule', (chronicle) =>
  onSteps(
    chronicle,
    ({ spec }) => spec.pick,
    (step) => {
      const count = step.after.spec.pick?.count ?? 0
      return lostPick(step, count) ?? badPick(step) ?? wrongSurvivors(step, count) ?? flawInRecord(step)
    },
  ),
)

/** As many are picked as can be, and none that is drained or lost while another could replace it. */
export const picksAreFilled: BuiltInInvariant = restingInvariant('picks-are-filled', (survey) =>
  survey.phase === 'running' ? flawAtRest(survey) : undefined,
)
