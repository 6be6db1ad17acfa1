import { describeRef, identityOf, type KubeObject, refOf } from '../../../../core/objects/object.js'
import type { BuiltInInvariant } from '../../invariant.js'
import {
  annotationOf,
  isContainer,
  isCopyOf,
  isKept,
  isReplaceable,
  markedOwner,
  ownerNameOf,
} from '../model/marks.js'
import {
  conditionOf,
  entryOf,
  isSchedulable,
  isUninstalled,
  leavesCopies,
  matches,
  type Placement,
} from '../model/placement.js'
import { canSelect } from '../model/selection.js'
import { overridden } from '../model/shape.js'
import { wideSelectionOf } from '../model/wide-selection.js'
import type { Chronicle } from '../past/chronicle.js'
import { labelsSeen } from '../past/closures.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'
import { hasWanted, isNeededInPause, rivalsFor, wasLastNeeded } from '../past/wants.js'

/** Whether the copy came from another object than the one of that name in the revision of one of these. */
function isOutdatedFor(
  chronicle: Chronicle,
  cluster: string,
  copy: KubeObject,
  placements: readonly (Placement | undefined)[],
): boolean {
  const source = annotationOf(copy, 'source-uid')
  return placements.some((placement) => {
    const content = placement && chronicle.revisionGiven(placement, cluster)?.content()
    const wanted = content?.sources.get(identityOf(copy))
    if (source !== undefined) return wanted !== undefined && wanted !== source
    // Without the mark, only its age tells: a copy is made after its source.
    const createdAt =
      content?.births.get(identityOf(copy)) ?? chronicle.fleet.get(refOf(copy))?.metadata.creationTimestamp
    return (createdAt ?? '') > (copy.metadata.creationTimestamp ?? '')
  })
}

/** Whether it is outdated by a revision that its owner or an heir may be running. */
export function isOutdated(chronicle: Chronicle, cluster: string, copy: KubeObject): boolean {
  const owner = markedOwner(copy) ?? ''
  return isOutdatedFor(chronicle, cluster, copy, [
    ...chronicle.statesOf(owner),
    ...rivalsFor(chronicle, owner, cluster, copy),
  ])
}

/** The hub as it was when the pass began. An uninstall that begins later cannot stop its deletes. */
const hubAtStart = (chronicle: Chronicle): Parameters<typeof isUninstalled>[1] => ({
  get(ref) {
    const states = chronicle.past.objectStates(ref, chronicle.actingSinceMs())
    return states[Math.min(1, states.length - 1)]
  },
})

/** A slip in the spec of a placement that wants the copy must not cost it. */
function haltedHeir(chronicle: Chronicle, cluster: string, copy: KubeObject): Placement | undefined {
  const isLegible = (state: Placement | undefined): boolean => !!state && canSelect(state, chronicle.fleet)
  return [...chronicle.placements].find(
    ([name]) =>
      name !== markedOwner(copy) &&
      chronicle.statesOf(name).every(isLegible) &&
      hasWanted(chronicle, name, cluster, copy),
  )?.[1]
}

/** Nor must a slip that takes its selector cost what its pods need. */
function haltedSharer(chronicle: Chronicle, member: string, copy: KubeObject): Placement | undefined {
  const needsIt = (state: Placement | undefined): boolean =>
    !!state &&
    (!isSchedulable(state) || (state.spec.revision === undefined && !canSelect(state, chronicle.fleet))) &&
    !chronicle.ownerRecord(state.metadata.uid).isTampered &&
    labelsSeen(chronicle, member).every((labels) => labels && matches(state.spec.clusterSelector, labels)) &&
    wasLastNeeded(chronicle, state, identityOf(copy))
  return [...chronicle.placements].find(
    ([owner]) => owner !== markedOwner(copy) && chronicle.statesOf(owner).every(needsIt),
  )?.[1]
}

function pausedHeir(chronicle: Chronicle, name: string, copy: KubeObject): Placement | undefined {
  const needsIt = (state: Placement | undefined): boolean =>
    !!state &&
    !state.spec.rollout &&
    !state.spec.pick &&
    state.status?.observedGeneration === state.metadata.generation &&
    conditionOf(state, 'Snapshotted')?.status === 'True' &&
    isSchedulable(state) &&
    labelsSeen(chronicle, name).every(
      (labels) => labels && isNeededInPause(chronicle, state, { name, labels }, identityOf(copy)),
    )
  return [...chronicle.placements].find(
    ([owner, placement]) =>
      owner !== markedOwner(copy) &&
      chronicle.statesOf(owner).every(needsIt) &&
      wideSelectionOf(placement, chronicle.fleet),
  )?.[1]
}

/** Whether the hub's object has the annotation, or had it when it went, in a revision that the member has missed. */
function isKeptByHub(chronicle: Chronicle, owner: string, member: string, copy: KubeObject): boolean {
  const { fleet, past } = chronicle
  const isPlain = ({ spec, metadata }: Placement): boolean =>
    !spec.rollout && spec.revision === undefined && !chronicle.ownerRecord(metadata.uid).isTampered
  const states = chronicle.statesOf(owner)
  if (fleet.hasMetFault(fleet.hub) || annotationOf(copy, 'unwrapped-from')) return false
  if (!states.every((state): state is Placement => !!state && isPlain(state))) return false
  const originals = past.objectStates(copy, chronicle.actingSinceMs())
  const isKeptThere = (state: Placement, original: KubeObject | undefined): boolean =>
    !!original &&
    labelsSeen(chronicle, member).every((labels = {}) =>
      isKept(overridden(state, { name: member, labels }, original) ?? original),
    )
  if (originals.some(Boolean))
    return (
      states.every((state) => originals.every((each) => isKeptThere(state, each))) && !!fleet.get(refOf(copy))
    )
  return states.every((state) => {
    const last = chronicle
      .revisionsOf(state)
      .findLast((each) => each.content()?.resources.has(identityOf(copy)))
    const resource = last?.content()?.resources.get(identityOf(copy))
    const isMissed =
      !!last &&
      last.index > (entryOf(state, member)?.revision ?? -1) &&
      last.index <= (state.status?.revision ?? -1)
    return isMissed && isKeptThere(state, resource) && state.spec.revisionHistoryLimit === undefined
  })
}

function reasonToStay(chronicle: Chronicle, cluster: string, copy: KubeObject): string | undefined {
  const owner = markedOwner(copy)
  if (isContainer(copy)) return "it holds other people's objects"
  if (isKept(copy)) return 'it is marked to be kept'
  if (owner === undefined) return undefined
  const states = chronicle.statesOf(owner)
  const mayTake = ({ spec }: Placement): boolean => states.some(Boolean) || spec.whenExists === 'Adopt'
  // Whoever may take a copy, even an orphan's or a namesake's, replaces it if it was made from another object.
  const isReplacedByHeir = (): boolean =>
    isReplaceable(copy) &&
    isOutdatedFor(chronicle, cluster, copy, [
      ...states.filter((state) => state && !isCopyOf(state, copy)),
      ...rivalsFor(chronicle, owner, cluster, copy).filter(mayTake),
    ])
  if (!states.some((state) => state && isCopyOf(state, copy)) && !isReplacedByHeir())
    return 'the placement that wrote it has gone'
  if (states.every((state) => !state || leavesCopies(state, hubAtStart(chronicle))) && !isReplacedByHeir())
    return 'its placement orphans it'
  if (states.every((state) => state && !state.metadata.deletionTimestamp && !isSchedulable(state)))
    return 'its placement is halted'
  if (isReplaceable(copy) && isOutdated(chronicle, cluster, copy)) return undefined
  if (hasWanted(chronicle, owner, cluster, copy)) return 'its placement wants it'
  if (isKeptByHub(chronicle, owner, cluster, copy)) return 'the hub has marked it to be kept'
  const heir =
    rivalsFor(chronicle, owner, cluster, copy)[0] ??
    haltedHeir(chronicle, cluster, copy) ??
    haltedSharer(chronicle, cluster, copy) ??
    pausedHeir(chronicle, cluster, copy)
  return heir && `${ownerNameOf(heir)} wants it`
}

export const deletesOnlyUnwanted: BuiltInInvariant = placementInvariant(
  'deletes-only-unwanted',
  (chronicle) =>
    onOurWrites('members', ({ cluster, before, request }) => {
      const reason = before && request.verb === 'delete' && reasonToStay(chronicle, cluster, before)
      return reason ? `${describeRef(before)} was deleted from ${cluster}, although ${reason}` : undefined
    }),
)
