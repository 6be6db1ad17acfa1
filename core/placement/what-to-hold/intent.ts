import type { Member } from '../../objects/fleet.js'
import { identityOf, type Kind, kindKey, type KubeObject, type Labels } from '../../objects/object.js'
import { matchesSelector } from '../../objects/selectors.js'
import type { Revision } from '../../snapshots/revision.js'
import { type Owner, OWNER_LABEL } from '../../sync/marks.js'
import type { PreparedFleet } from '../../sync/prepare.js'
import { asOwner } from '../api/names.js'
import type { Policy } from '../api/policy.js'
import { holdersIn, type MemberStatus, type PlacementStatus } from '../api/status.js'
import type { Closure } from '../which-members/closures.js'
import { suspendedBy } from '../which-members/suspension.js'
import type { MemberRevisions } from '../which-revision/revisions.js'
import type { NumberedOverride } from './overrides.js'
import {
  distinctKinds,
  NOTHING_WANTED,
  type Overridden,
  plainlyWanted,
  variantOf,
  type Wanted,
  withOverrides,
} from './wanted.js'

/** What a placement wants of one member. */
export interface Goal {
  readonly member: Member
  readonly selected: boolean
  readonly wanted: Wanted
  /** Why it is left as it is: the spec says so, or it has had no turn yet. */
  readonly hold?: 'suspended' | 'turn'
  readonly closure?: Closure
  readonly previous: MemberStatus | undefined
  readonly mayHoldCopies: boolean
  /** The status says that the member already has this revision and generation, and nothing else. */
  readonly settled: boolean
  /** It is a pick with an outage on record, which only its own answer ends. */
  readonly isMissed: boolean
  /** This pass has a new schedule, of which `settled` knows nothing. */
  readonly isRescheduled?: boolean
  /** Kinds that the member should not hold, and of which it may still have copies. */
  readonly formerKinds: readonly Kind[]
  /** Objects of the wanted kinds that the member may have from an earlier revision. */
  readonly dropped: readonly KubeObject[]
}

/** What a placement wants of the fleet, decided before any member is read. */
export interface Intent {
  readonly owner: Owner
  /** Finds the objects with the owner's label. Its first term is the one that members' caches are kept to. */
  readonly labelSelector: string
  readonly namespace: string | undefined
  readonly generation: number | undefined
  /** Undefined while the placement is being deleted. */
  readonly revision: number | undefined
  readonly adopt: boolean
  /** Set if the placement is being deleted, and leaves its copies. */
  readonly leaves?: PreparedFleet['leaves']
  /** The kinds that are wanted anywhere. */
  readonly kinds: readonly Kind[]
  readonly goals: readonly Goal[]
  readonly departed: readonly string[]
  /** Each distinct thing that is wanted, the placement's own revision first. */
  readonly shapes: readonly Wanted[]
}

/** What a placement that is not being deleted has to place. */
export interface ToPlace {
  readonly policy: Policy
  /** The latest revision, the pinned one, or the one that was rolled back to. */
  readonly revision: Revision
  readonly revisions: MemberRevisions
  /** By default those of the policy. */
  readonly overridesOf?: (revision: Revision) => Policy['overrides'] | undefined
  readonly closures?: ReadonlyMap<string, Closure>
  /** The revisions that members last ran, as far as they could be read. */
  readonly lastRun: readonly Revision[]
  /** The `shapes` of an earlier intent for this generation, which saves hashing them again. */
  readonly shapes?: readonly Wanted[]
}

const overridesFor = (overrides: Policy['overrides'], labels: Labels): readonly NumberedOverride[] =>
  overrides.length === 0
    ? []
    : [...overrides.entries()].filter(([, override]) => matchesSelector(override.members, labels))

/** Members with the same revision and overrides share one answer. */
function wantedByMember(
  owner: Owner,
  members: readonly Member[],
  { policy, revision, revisions, overridesOf = () => policy.overrides, shapes: earlier = [] }: ToPlace,
): { readonly byMember: ReadonlyMap<string, Wanted>; readonly shapes: readonly Wanted[] } {
  const keyOf = (index: number | undefined, variant: string): string => `${index}/${variant}`
  const known = new Map(earlier.map((shape) => [keyOf(shape.revision?.index, shape.variant), shape]))
  const shapes = new Map<string, Wanted>()
  const made: Overridden = new Map()
  const shape = (of: Revision, overrides: readonly NumberedOverride[], member?: Member): Wanted => {
    const key = keyOf(of.index, member ? variantOf(overrides, member) : '')
    let wanted = shapes.get(key) ?? known.get(key)
    if (wanted?.revision !== of)
      wanted =
        member && overrides.length > 0
          ? withOverrides(owner, shape(of, []), overrides, member, made, policy.spec.ignoreFields)
          : plainlyWanted(owner, of, policy.spec.ignoreFields)
    shapes.set(key, wanted)
    return wanted
  }
  let plain = shape(revision, [])
  const byMember = new Map<string, Wanted>()
  for (const member of members) {
    const { name, labels } = member
    const own = revisions.get(name)
    const overrides = own && overridesOf(own)
    if (!own || !overrides) continue
    // Leftovers are worked out from each revision's plain shape, which known overridden shapes would skip.
    if (plain.revision !== own) plain = shape(own, [])
    const applying = overridesFor(overrides, labels)
    byMember.set(name, applying.length > 0 ? shape(own, applying, member) : plain)
  }
  return { byMember, shapes: [...shapes.values()] }
}

type Leftovers = Pick<Goal, 'formerKinds' | 'dropped'>

const NO_LEFTOVERS: Leftovers = { formerKinds: [], dropped: [] }

function leftoversBeside(wanted: Wanted, recorded: readonly Kind[], lastRun: readonly Revision[]): Leftovers {
  const current = new Set(wanted.kinds.map(kindKey))
  const dropped = new Map<string, KubeObject>()
  for (const earlier of lastRun) {
    for (const object of earlier.index === wanted.revision?.index ? [] : earlier.resources) {
      const identity = identityOf(object)
      const isWanted = wanted.copies.has(identity) || wanted.failures.has(identity)
      if (!isWanted && current.has(kindKey(object))) dropped.set(identity, object)
    }
  }
  return {
    formerKinds: recorded.filter((kind) => !current.has(kindKey(kind))),
    dropped: [...dropped.values()],
  }
}

const MAX_DEPARTED = 1000

/** With nothing to place, the placement is being deleted and wants nothing anywhere. */
export function intentOf(
  placement: KubeObject,
  status: PlacementStatus,
  members: readonly Member[],
  toPlace?: ToPlace,
): Intent {
  const { namespace, generation } = placement.metadata
  const owner = asOwner(placement)
  const { byMember, shapes = [] } = toPlace ? wantedByMember(owner, members, toPlace) : {}
  const kinds = distinctKinds(shapes.flatMap((shape) => shape.kinds))
  const recorded = distinctKinds([...kinds, ...(status.kinds ?? [])])
  const leftovers = new Map(
    [NOTHING_WANTED, ...shapes]
      .filter(({ variant }) => variant === '')
      .map((shape) => [shape.revision, leftoversBeside(shape, recorded, toPlace?.lastRun ?? [])]),
  )
  const entries = new Map(status.clusters?.map((entry) => [entry.name, entry]))
  const holders = holdersIn(status)
  const suspended = suspendedBy(placement, members)
  const missed = new Set(status.picks?.flatMap(({ name, lostSince }) => (lostSince ? name : [])))
  const goals: Goal[] = []
  for (const member of members) {
    const selected = toPlace?.revisions.has(member.name) === true
    const mayHoldCopies = holders.delete(member.name)
    if (!selected && !mayHoldCopies) continue
    const wanted = byMember?.get(member.name) ?? NOTHING_WANTED
    const previous = entries.get(member.name)
    const hold = suspended.has(member.name) ? 'suspended' : selected && !wanted.revision ? 'turn' : undefined
    const closure = toPlace?.closures?.get(member.name)
    const settled =
      wanted.revision !== undefined &&
      previous?.state === 'Synced' &&
      previous.revision === wanted.revision.index &&
      previous.observedGeneration === generation
    const { formerKinds, dropped } =
      (mayHoldCopies && !settled && !hold && leftovers.get(wanted.revision)) || NO_LEFTOVERS
    goals.push({
      member,
      selected,
      wanted,
      hold,
      closure,
      previous,
      mayHoldCopies,
      settled,
      isMissed: missed.has(member.name),
      formerKinds,
      dropped,
    })
  }
  return {
    owner,
    labelSelector: `${OWNER_LABEL},${OWNER_LABEL}=${owner.label}`,
    namespace,
    generation,
    revision: toPlace?.revision.index,
    adopt: toPlace?.policy.spec.whenExists === 'Adopt',
    kinds,
    goals,
    departed: [...holders].slice(-MAX_DEPARTED),
    shapes,
  }
}
