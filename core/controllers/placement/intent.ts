import { compareText } from '../../objects/json/fields.js'
import { type Kind, kindKey, type KubeObject } from '../../objects/object.js'
import type { Member } from '../../objects/fleet.js'
import type { Owner } from '../../sync/marks.js'
import { asOwner, type Placement } from './api.js'
import type { MemberStatus, PlacementStatus } from './status.js'
import { NOTHING, type Wanted } from './wanted.js'

/** What a placement wants of one member. */
export interface Goal {
  readonly member: Member
  readonly selected: boolean
  readonly wanted: Wanted
  readonly previous: MemberStatus | undefined
  readonly mayHoldCopies: boolean
  /** The status says that the member already has this revision and generation, and nothing else. */
  readonly settled: boolean
}

/** What a placement wants of the fleet, decided before any member is read. */
export interface Intent {
  readonly owner: Owner
  readonly namespace: string | undefined
  readonly generation: number | undefined
  /** Undefined while the placement is being deleted. */
  readonly revision: number | undefined
  readonly adopt: boolean
  readonly kinds: readonly Kind[]
  /** Kinds that are no longer wanted, and of which members may still hold copies. */
  readonly formerKinds: readonly Kind[]
  /** Objects of the wanted kinds that an earlier revision had, and this one lacks. */
  readonly dropped: readonly KubeObject[]
  readonly goals: readonly Goal[]
  readonly departed: readonly string[]
}

/** A revision, and how to shape it for a member. */
export interface Rollout {
  readonly revision: number
  readonly resources: readonly KubeObject[]
  readonly adopt: boolean
  /** Undefined for a member that is not selected. */
  wantedIn(member: Member): Wanted | undefined
}

export function distinctKinds(objects: readonly Kind[]): Kind[] {
  const kinds = new Map(
    objects.map(({ apiVersion, kind }) => [kindKey({ apiVersion, kind }), { apiVersion, kind }]),
  )
  return [...kinds].sort(([left], [right]) => compareText(left, right)).map(([, kind]) => kind)
}

const MAX_DEPARTED = 1000

/** Without a rollout, the placement wants nothing anywhere. */
export function intentOf(
  placement: Placement,
  status: PlacementStatus,
  members: readonly Member[],
  rollout: Rollout | undefined,
  dropped: readonly KubeObject[] = [],
): Intent {
  const { namespace, generation } = placement.metadata
  const clusters = status.clusters ?? []
  const entries = new Map(clusters.map((entry) => [entry.name, entry]))
  const holders = new Set(status.departedClusters)
  for (const { name, mayHoldCopies } of clusters) if (mayHoldCopies) holders.add(name)
  const goals: Goal[] = []
  for (const member of members) {
    const wanted = rollout?.wantedIn(member)
    const selected = wanted !== undefined
    const mayHoldCopies = holders.delete(member.name)
    const previous = entries.get(member.name)
    const settled =
      selected &&
      previous?.state === 'Synced' &&
      previous.revision === rollout?.revision &&
      previous.observedGeneration === generation
    if (selected || mayHoldCopies)
      goals.push({ member, selected, wanted: wanted ?? NOTHING, previous, mayHoldCopies, settled })
  }
  const kinds = distinctKinds(rollout?.resources ?? [])
  const current = new Set(kinds.map(kindKey))
  return {
    owner: asOwner(placement),
    namespace,
    generation,
    revision: rollout?.revision,
    adopt: rollout?.adopt ?? false,
    kinds,
    formerKinds: (status.kinds ?? []).filter((kind) => !current.has(kindKey(kind))),
    dropped: dropped.filter((object) => current.has(kindKey(object))),
    goals,
    departed: [...holders].slice(-MAX_DEPARTED),
  }
}
