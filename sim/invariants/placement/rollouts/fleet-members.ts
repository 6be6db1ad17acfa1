import { jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, type KubeObject } from '../../../../core/objects/object.js'
import type { BuiltInInvariant, Inspection, OurWrite } from '../../invariant.js'
import { DEFINITION, isOurKind, OUR_GROUP } from '../model/marks.js'
import { FLEET_MEMBER, fleetMemberOf, saysCordon } from '../model/membership.js'
import type { Chronicle } from '../past/chronicle.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'

const usersPartOf = ({ spec = {}, metadata }: KubeObject): unknown => [
  spec,
  metadata.labels,
  metadata.annotations,
]

function flawInUpdate(before: KubeObject, after: KubeObject): string | undefined {
  if (!jsonEqual(usersPartOf(before), usersPartOf(after)))
    return `the user's part of ${describeRef(after)} was changed`
  const loses = (field: string): boolean => !!valueAt(before.status, field) && !valueAt(after.status, field)
  if (loses('member'))
    return saysCordon(after) ? undefined : `${describeRef(after)} outlives its member without a cordon`
  return loses('version') ? `${describeRef(after)} forgets its member's version` : undefined
}

function trespass(chronicle: Chronicle, { before, after, request }: OurWrite): string | undefined {
  const object = after ?? before
  if (object?.kind !== FLEET_MEMBER.kind || !isOurKind(object) || request.mutations) return undefined
  if (!before) return saysCordon(after) ? `${describeRef(object)} was made cordoned` : undefined
  if (request.verb !== 'delete') return after && flawInUpdate(before, after)
  const member = String(valueAt(before, 'status', 'member'))
  const hasLeft = chronicle.past.labelStates(member, chronicle.actingSinceMs()).includes(undefined)
  return saysCordon(before) || !hasLeft
    ? `${describeRef(object)} was deleted, although it is cordoned or in the fleet`
    : undefined
}

function untrueStatus({ sight }: Chronicle, fleet: Inspection): string | undefined {
  const definition = fleet.get({ ...DEFINITION, name: `fleetmembers.${OUR_GROUP}` })
  const isDenied = sight.troubledFromMs(fleet.hub, fleet.now()) < Infinity && sight.deniedAtMs > -Infinity
  if (!definition || definition.metadata.deletionTimestamp || isDenied) return undefined
  const strays = new Map(fleet.list(FLEET_MEMBER).map((object) => [object.metadata.name, object]))
  for (const { name, labels, reachable } of fleet.clusters().filter((each) => each.name !== fleet.hub)) {
    const status = strays.get(fleetMemberOf(name).name)?.status
    strays.delete(fleetMemberOf(name).name)
    const told = (field: string): unknown => valueAt(status, field)
    if (told('member') !== name) return `${name} has no FleetMember`
    if (!jsonEqual(told('labels') ?? {}, labels)) return `the FleetMember of ${name} has the wrong labels`
    if (told('reachable') !== reachable) return `the FleetMember of ${name} is wrong about whether it answers`
    if (reachable ? !told('version') || told('reason') : !told('reason') || !told('message'))
      return `the FleetMember of ${name} has no version, or does not say why it is down`
  }
  const stale = [...strays.values()].find(
    ({ status, metadata }) =>
      !metadata.deletionTimestamp && (valueAt(status, 'member') ?? valueAt(status, 'reachable')) !== false,
  )
  return stale && `${describeRef(stale)} names no member, and does not say so`
}

/** Each member has a FleetMember whose status is true, and whose spec is left to the user. */
export const fleetMembersAreTrue: BuiltInInvariant = placementInvariant(
  'fleet-members-are-true',
  (chronicle) => ({
    ...onOurWrites('hub', (write) => trespass(chronicle, write)),
    atRest: () => untrueStatus(chronicle, chronicle.fleet),
  }),
)
