import type { Member } from '../../objects/fleet.js'
import { canonicalJson } from '../../objects/json/canonical-json.js'
import type { KubeObject } from '../../objects/object.js'
import { meetsRequirements } from '../../objects/selectors.js'
import type { Choice } from '../api/pick.js'
import type { Policy } from '../api/policy.js'
import { holdersIn, type PlacementStatus } from '../api/status.js'
import { type Closure, closureOf, type Closures } from './closures.js'
import { type Candidate, choose } from './picks.js'
import { suspendedBy } from './suspension.js'

/** The members that a placement is on. */
export interface MemberSelection {
  readonly members: readonly Member[]
  /** By member. A pick that is leaving counts as drained until it has gone. */
  readonly closures: ReadonlyMap<string, Closure>
  readonly picks?: readonly Choice[]
  /** How many members match, and are left out because they are cordoned. */
  readonly barred: number
}

/** Those that the selector matches, without the cordoned ones that hold no copy, as far as `pick` chooses them. */
export function selectMembers(
  placement: KubeObject,
  { spec, members: selector }: Policy,
  status: PlacementStatus,
  fleet: { readonly members: readonly Member[]; readonly closures: Closures; readonly nowMs: number },
): MemberSelection {
  const matching = fleet.members.filter(({ labels }) => meetsRequirements(selector, labels))
  const closures = new Map<string, Closure>()
  if (fleet.closures.size === 0 && !spec.pick) return { members: matching, closures, barred: 0 }
  for (const member of fleet.members) {
    const closure = closureOf(fleet.closures, member)
    if (closure) closures.set(member.name, closure)
  }
  const holders = holdersIn(status)
  const suspended = suspendedBy(placement, matching)
  const candidates = matching.flatMap((member): Candidate[] => {
    const closure = closures.get(member.name)
    const holds = holders.has(member.name)
    return closure && !holds ? [] : [{ member, closure, holds, suspended: suspended.has(member.name) }]
  })
  const barred = matching.length - candidates.length
  if (!spec.pick) return { members: candidates.map(({ member }) => member), closures, barred }
  // Not its name, so that a renamed placement draws the same lots.
  const key = canonicalJson([placement.metadata.namespace ?? '', spec.resourceSelectors])
  const picks = choose(spec.pick, candidates, status.picks, { key, nowMs: fleet.nowMs })
  for (const { name, leaving } of picks) if (leaving) closures.set(name, 'drained')
  const names = new Set(picks.map(({ name }) => name))
  return { members: matching.filter(({ name }) => names.has(name)), closures, picks, barred }
}
