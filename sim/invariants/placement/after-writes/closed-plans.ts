import { isLeaving, saysCordon, saysDrain, suspends } from '../model/membership.js'
import type { Step } from '../rollouts/progress-step.js'
import { type Placement, preferenceOf } from '../model/placement.js'
import { autoscalerOf, type Counts, isAutoscaler, isWorkload, shareIn, totalOf } from '../model/ledger.js'
import { identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { type Division, flawIn } from '../model/division.js'
import { readySince } from '../rollouts/drains.js'
import { withValue } from '../model/paths.js'
import { isCopyOf, labelOf } from '../model/marks.js'
import { fleetMemberStates, labelsSeen } from '../past/closures.js'
import { spellsOf } from '../rollouts/copy-past.js'

type Closure = 'open' | 'cordoned' | 'drained' | 'suspended'

/** Undefined where the pass may have seen it either way. */
function closureOf({ chronicle, before, after }: Step, name: string): Closure | undefined {
  const [labels, ...earlier] = labelsSeen(chronicle, name)
  if (earlier.length > 0 || [before, after].some((state) => isLeaving(state, name))) return undefined
  if (suspends(after, labels)) return 'suspended'
  const [first, ...others] = fleetMemberStates(chronicle, name).map((state) =>
    saysDrain(state) ? 'drained' : saysCordon(state) ? 'cordoned' : 'open',
  )
  return others.every((other) => other === first) ? first : undefined
}

const sumOver = (counts: Counts, names: readonly string[]): number =>
  names.reduce((sum, name) => sum + shareIn(counts, name), 0)

/** Drained members keep as many replicas as are not yet ready on the others. */
function hastyDrain(
  { chronicle, after }: Step,
  { resource, shares, previous = {} }: Division,
  drained: readonly string[],
): string | undefined {
  const copy = drained
    .flatMap((name) => chronicle.copiesIn(name))
    .find((each) => identityOf(each) === identityOf(resource) && isCopyOf(after, each))
  if (!copy || !isWorkload(copy)) return undefined
  const ready = Object.keys(shares)
    .filter((name) => !drained.includes(name))
    .map((name) =>
      Math.min(
        shareIn(shares, name),
        Math.max(...readySince(chronicle, name, copy, chronicle.actingSinceMs())),
      ),
    )
  const due = Math.min(
    sumOver(previous, drained),
    ready.reduce((rest, count) => rest - count, totalOf(resource)),
  )
  return sumOver(shares, drained) < due
    ? `the drained members keep fewer than the ${due} replicas that are not ready elsewhere`
    : undefined
}

/** To a cordoned member, its last share is a maximum. */
function withCordons({ placement, previous }: Division, names: readonly string[]): Placement {
  const capped = names.map((name) => {
    const { weight = 0, minReplicas = 0, maxReplicas = Infinity } = preferenceOf(placement, name) ?? {}
    const most = Math.min(maxReplicas, shareIn(previous, name))
    return [name, { weight, minReplicas: Math.min(minReplicas, most), maxReplicas: most }] as const
  })
  const { replicas } = placement.spec
  const preferences = { ...(replicas?.preferences ?? { '*': { weight: 1 } }), ...Object.fromEntries(capped) }
  return { ...placement, spec: { ...placement.spec, replicas: { ...replicas, preferences } } }
}

/** Suspended members keep their shares and drained ones get none. The rest is divided by the usual rule. */
export function flawAmongClosed(step: Step, division: Division): string | undefined {
  const { placement, resource, shares, capacities, previous = {} } = division
  const closures = new Map(Object.keys(shares).map((name) => [name, closureOf(step, name)]))
  const those = (...kinds: (Closure | undefined)[]): string[] =>
    [...closures].filter(([, closure]) => kinds.includes(closure)).map(([name]) => name)
  const [suspended, drained, staying] = [those('suspended'), those('drained'), those('open', 'cordoned')]
  const rooms = those('open').map((name) => {
    const { weight = 0, maxReplicas = Infinity } = preferenceOf(placement, name) ?? {}
    return weight > 0 ? Math.min(maxReplicas, capacities.get(name) ?? Infinity) : 0
  })
  const isClear =
    those(undefined).length === 0 && [...closures.keys()].every((name) => preferenceOf(placement, name))
  if (!isClear || !rooms.some((room) => room > 0)) return undefined
  const kept = sumOver(previous, suspended)
  if (suspended.length > 0) {
    // Federation rounds by the whole count, and an autoscaler's share is not held while its maximum falls.
    const isPlain =
      isWorkload(resource) && placement.spec.replicas?.method !== 'Federation' && drained.length === 0
    if (!isPlain || kept > totalOf(resource) || !rooms.includes(Infinity)) return undefined
    if (sumOver(shares, suspended) !== kept)
      return 'the share of a suspended member changes, although others have room'
  }
  const field = isWorkload(resource) ? 'replicas' : 'maxReplicas'
  return (
    flawIn({
      ...division,
      placement: withCordons(division, those('cordoned')),
      resource: withValue(resource, ['spec', field], totalOf(resource) - kept) as KubeObject,
      shares: Object.fromEntries(staying.map((name) => [name, shareIn(shares, name)])),
      capacities: new Map([...capacities].filter(([name]) => staying.includes(name))),
    }) ?? hastyDrain(step, division, drained)
  )
}

/** Without a stored plan, a cordoned member's share is bounded by what it runs. A new autoscaler starts from its workload. */
export function flawInFirstPlan(step: Step, { resource, shares }: Division): string | undefined {
  const { chronicle, after } = step
  const isPlain = !after.spec.replicas?.preferences && after.spec.replicas?.method !== 'Federation'
  const names = Object.keys(shares)
  const isHeld = names.some((name) => !['open', 'cordoned'].includes(closureOf(step, name) ?? ''))
  for (const name of names.filter((each) => closureOf(step, each) === 'cordoned')) {
    const copies = chronicle.copiesIn(name).filter((each) => isCopyOf(after, each))
    const copy =
      copies.find((each) => identityOf(each) === identityOf(resource)) ??
      copies.find((each) => autoscalerOf(each, [resource]))
    if (!copy || chronicle.sight.troubledFromMs(name, chronicle.actingSinceMs()) < Infinity) continue
    const [only, ...later] = spellsOf(chronicle, name, copy, chronicle.sight.sinceMs(name))
    if (!only || later.length > 0 || !labelOf(copy, 'placed-by')) continue
    const [share, runs] = [shareIn(shares, name), totalOf(copy)]
    const isNewAutoscaler = isAutoscaler(resource) && isWorkload(copy)
    const least =
      isPlain && !isHeld && isNewAutoscaler ? Math.min(runs, Math.floor(totalOf(resource) / names.length)) : 0
    if (share > runs || share < least)
      return `the cordoned ${name} runs ${runs} replicas, and is given ${share}`
  }
  return undefined
}
