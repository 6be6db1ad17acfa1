import type { Member } from '../../objects/fleet.js'
import { valueAt } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { fleetMemberName } from '../api/fleet-member.js'

/** A drained member is cordoned too. */
export type Closure = 'cordoned' | 'drained'

/** By the name of the FleetMember. */
export type Closures = ReadonlyMap<string, Closure>

export function closuresIn(fleetMembers: readonly KubeObject[]): Closures {
  const closures = new Map<string, Closure>()
  for (const { metadata, spec } of fleetMembers) {
    if (valueAt(spec, 'drain') === true) closures.set(metadata.name, 'drained')
    else if (valueAt(spec, 'cordon') === true) closures.set(metadata.name, 'cordoned')
  }
  return closures
}

export const closureOf = (closures: Closures, { name }: Member): Closure | undefined =>
  closures.size === 0 ? undefined : closures.get(fleetMemberName(name))
