import { jsonEqual } from '../../../../core/objects/json/fields.js'
import type { KubeObject, Labels } from '../../../../core/objects/object.js'
import { countsOf } from '../model/ledger.js'
import { ownerNameOf } from '../model/marks.js'
import { fleetMemberOf, isLeaving, saysCordon, suspends } from '../model/membership.js'
import type { Placement } from '../model/placement.js'
import { turnsOf } from '../model/stages.js'
import type { Chronicle } from './chronicle.js'

/** The states of a member's FleetMember on which the controllers may be acting. */
export function fleetMemberStates(chronicle: Chronicle, member: string): (KubeObject | undefined)[] {
  const { past, sight, fleet, placements } = chronicle
  const startedMs = chronicle.actingSinceMs()
  // What the server has told them, no lagging cache takes back. Another placement's pass may have asked after this one.
  const isTold = sight.isUndisturbedSince(startedMs) && (placements.size === 1 || sight.toldAtMs < startedMs)
  const sinceMs = Math.max(sight.sinceMs(fleet.hub), isTold ? sight.toldAtMs : -Infinity)
  const states = past.objectStates(fleetMemberOf(member), sinceMs)
  return sight.deniedAtMs >= sinceMs ? [...states, undefined] : states
}

/** The labels that the pass may have seen. Undefined stands for a time outside the fleet. */
export const labelsSeen = (chronicle: Chronicle, member: string): (Labels | undefined)[] =>
  chronicle.past.labelStates(member, chronicle.actingSinceMs())

/** Whether the pass may have found the member suspended, cordoned, drained or on its way out. */
export const mayBeClosed = (chronicle: Chronicle, placement: Placement, member: string): boolean =>
  fleetMemberStates(chronicle, member).some(saysCordon) ||
  chronicle
    .statesOf(ownerNameOf(placement))
    .some(
      (state) =>
        state && (isLeaving(state, member) || labelsSeen(chronicle, member).some((x) => suspends(state, x))),
    )

/** An object as each revision in use has it, in any of these states. */
export function versionsIn(
  chronicle: Chronicle,
  states: readonly Placement[],
  identity: string,
): KubeObject[] {
  const { revisions } = chronicle.ownerRecord(states[0]?.metadata.uid)
  const last = states.at(-1)
  const indexes = last?.spec.rollout
    ? states.flatMap((state) => [state.status?.revision, ...turnsOf(state).values()])
    : [last?.status?.revision]
  return [...new Set(indexes)].flatMap(
    (index) =>
      revisions
        .get(index ?? -1)
        ?.content()
        ?.resources.get(identity) ?? [],
  )
}

/** The object that a plan is about. Undefined while revisions with other counts are in use, which `replicas-sum` judges at rest. */
export function plannedIn(
  chronicle: Chronicle,
  states: readonly Placement[],
  identity: string,
): KubeObject | undefined {
  const [first, ...others] = versionsIn(chronicle, states, identity)
  return first && others.every((other) => jsonEqual(countsOf(other), countsOf(first))) ? first : undefined
}
