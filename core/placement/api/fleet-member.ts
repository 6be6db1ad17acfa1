import { type Codec, type Decoded, described, flag, mapOf, struct, text } from '../../objects/codecs.js'
import type { Kind } from '../../objects/object.js'
import { isDnsSubdomain } from '../../objects/text/names.js'
import { sha256 } from '../../objects/text/sha256.js'

export const FLEET_MEMBER: Kind = { apiVersion: 'fleetwright.dev/v1alpha1', kind: 'FleetMember' }

/** A member is often named after its context, which may be no legal name of an object. */
export function fleetMemberName(member: string): string {
  if (isDnsSubdomain(member)) return member
  const words = member.toLowerCase().match(/[a-z0-9]+/g) ?? []
  return [words.join('-').slice(0, 200), sha256(member).slice(0, 8)].filter(Boolean).join('-')
}

export const FleetMemberSpec: Codec<{ readonly cordon?: boolean; readonly drain?: boolean }> = struct(
  {},
  {
    cordon: described('The member gets no new placement and no further replica.', flag),
    drain: described('Cordons the member, and moves its divided replicas and its picks away.', flag),
  },
)

const status = struct(
  {},
  {
    member: described("The member's name in the fleet.", text),
    labels: described('The labels by which placements select it.', mapOf(text)),
    reachable: described('Whether it answers.', flag),
    reason: described('Why it does not, in one word.', text),
    message: described('Why it does not.', text),
    version: described('Its version of Kubernetes, when it last told.', text),
  },
)

export type FleetMemberStatus = Decoded<typeof status>
export const FleetMemberStatus: Codec<FleetMemberStatus> = status
