import { valueAt } from '../../../../core/objects/json/fields.js'
import type { Kind, KubeObject, Labels, ObjectRef } from '../../../../core/objects/object.js'
import { isDnsSubdomain } from '../../../../core/objects/text/names.js'
import { sha256 } from '../../../../core/objects/text/sha256.js'
import { OUR_GROUP } from './marks.js'
import { entryOf, isValidSelector, matches, type Placement } from './placement.js'

/** How long a member may fail to answer before it counts as lost. */
export const LOST_MS = 300_000

export const FLEET_MEMBER: Kind = { apiVersion: `${OUR_GROUP}/v1alpha1`, kind: 'FleetMember' }

export function fleetMemberOf(member: string): ObjectRef {
  if (isDnsSubdomain(member)) return { ...FLEET_MEMBER, name: member }
  const stem = member
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '')
  return { ...FLEET_MEMBER, name: `${stem && `${stem.slice(0, 200)}-`}${sha256(member).slice(0, 8)}` }
}

export const saysDrain = (fleetMember: KubeObject | undefined): boolean =>
  valueAt(fleetMember, 'spec', 'drain') === true

export const saysCordon = (fleetMember: KubeObject | undefined): boolean =>
  saysDrain(fleetMember) || valueAt(fleetMember, 'spec', 'cordon') === true

/** A selector that cannot be read must not let a deletion through. */
export const suspends = ({ spec: { suspend } }: Placement, labels: Labels | undefined): boolean =>
  !!suspend && (!isValidSelector(suspend) || matches(suspend, labels))

/** Whether the member is on record as chosen, if there is a choice. `picks-follow-rule` checks that record. */
export const isPicked = ({ spec, status }: Placement, member: string): boolean =>
  !spec.pick || !!status?.picks?.some(({ name }) => name === member)

export const isLeaving = ({ spec, status }: Placement, member: string): boolean =>
  !!spec.pick && !!status?.picks?.some(({ name, leaving }) => leaving && name === member)

/** Whether the placement was on the member before, so that a cordon does not keep it away. */
export const isSettledOn = (placement: Placement, member: string): boolean =>
  !!entryOf(placement, member)?.mayHoldCopies || !!placement.status?.departedClusters?.includes(member)
