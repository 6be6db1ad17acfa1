import type { Member } from '../../objects/fleet.js'
import { valueAt } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import type { FleetMemberStatus } from '../api/fleet-member.js'
import { UNREACHABLE, unreachableBy } from '../api/problems.js'

/** A member's status. What it has not told this time, `stored` remembers. */
export function statusOfMember(
  { name: member, labels, reachable, outage }: Member,
  told: string | undefined,
  stored: KubeObject,
): FleetMemberStatus {
  const version = told ?? valueAt(stored.status, 'version')
  const { reason, message } = outage ? unreachableBy(outage) : UNREACHABLE
  return {
    member,
    labels,
    reachable,
    ...(!reachable && { reason, message }),
    ...(typeof version === 'string' && { version }),
  }
}

/**
 * The status of a FleetMember that names no member, or undefined if it is to be deleted. What a user made or
 * set stays, so that a member which joins, or joins again, is cordoned from the start.
 */
export function statusOfStray({ spec, status }: KubeObject): FleetMemberStatus | undefined {
  const isSet = valueAt(spec, 'cordon') === true || valueAt(spec, 'drain') === true
  if (!isSet && valueAt(status, 'member') !== undefined) return undefined
  return { reachable: false, reason: 'NotInFleet', message: 'the fleet has no member of this name' }
}
