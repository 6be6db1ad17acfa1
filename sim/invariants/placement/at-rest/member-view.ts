import { identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { isPicked, isSettledOn, suspends } from '../model/membership.js'
import { isStaged } from '../model/stages.js'
import type { Chronicle } from '../past/chronicle.js'
import { resourcesIn } from './assignment.js'
import type { FleetMember, Standing } from './standing.js'

/** A standing as it concerns one member: with that member's revision, and that revision's overrides. */
export interface View {
  /** Why the member gets no write. The placement then acts there no more than a halted one does. */
  readonly hold?: 'suspended' | 'turn'
  /** Whether the object is to come to the member later, so that no other placement may have it meanwhile. */
  awaits(object: KubeObject | string): boolean
}

export function viewOf<S extends Standing>(standing: S, member: FleetMember, chronicle: Chronicle): S & View {
  const { placement, phase, matching, members, aim } = standing
  const awaits: View['awaits'] = (object) =>
    (isStaged(placement) || !members.includes(member)) &&
    aim.has(typeof object === 'string' ? object : identityOf(object)) &&
    matching.includes(member) &&
    isPicked(placement, member.name)
  const isSelected = members.includes(member)
  const revision =
    isSelected && isStaged(placement) ? chronicle.revisionGiven(placement, member.name) : standing.revision
  const isAtWork = phase === 'running' || phase === 'deleting'
  const isSuspended =
    isAtWork && suspends(placement, member.labels) && (isSelected || isSettledOn(placement, member.name))
  const hold = isSuspended ? 'suspended' : isSelected && !revision?.content() ? 'turn' : undefined
  return {
    ...standing,
    placement: chronicle.withOverridesOf(placement, revision),
    revision,
    resources: resourcesIn(revision),
    awaits,
    hold,
  }
}
