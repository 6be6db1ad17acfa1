import { itemsAt, valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, groupKind, type KubeObject } from '../../../../core/objects/object.js'
import type { BuiltInInvariant, OurWrite, Probes } from '../../invariant.js'
import { annotationOf } from '../model/marks.js'
import { contains } from '../model/paths.js'
import type { Placement } from '../model/placement.js'
import {
  indexOfPiece,
  isPart,
  isPrimary,
  numberIn,
  ownerUidOf,
  type StoredRevision,
} from '../model/revisions.js'
import { matchesOf, selectionOf } from '../model/selection.js'
import { revisionsNeededBy } from '../model/stages.js'
import { isWide } from '../model/wide-selection.js'
import type { Chronicle } from '../past/chronicle.js'
import { OwnerRecords } from '../past/owner-records.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'

const MAX_PART_RESOURCES = 50
const DEFAULT_HISTORY_LIMIT = 10

const hashOf = (part: KubeObject | undefined): unknown => valueAt(part, 'spec', 'hash')

/** Judges the controllers' writes of the snapshots that nobody else has touched. */
const onPieces = (
  chronicle: Chronicle,
  judge: (piece: KubeObject, uid: string, write: OurWrite) => string | undefined,
): Probes =>
  onOurWrites('hub', (write) => {
    const piece = (write.after ?? write.before) as KubeObject
    const uid = ownerUidOf(piece)
    return uid === undefined || chronicle.ownerRecord(uid).isTampered ? undefined : judge(piece, uid, write)
  })

function gapIn(revision: StoredRevision | undefined): string | undefined {
  const primary = revision?.primary()
  if (!revision || !primary) return undefined
  const pieces = revision.pieces()
  const parts = pieces.filter(isPart)
  const expected =
    numberIn(primary, 'partCount') + parts.reduce((sum, part) => sum + numberIn(part, 'secretCount'), 0)
  if (parts.some((part) => hashOf(part) !== hashOf(primary)))
    return `${describeRef(primary)} is visible with parts of another attempt`
  if (pieces.length !== expected)
    return `${describeRef(primary)} is visible with ${pieces.length} of ${expected} pieces`
  const size = revision.content()?.resources.size ?? 0
  return size > parts.length * MAX_PART_RESOURCES
    ? `${describeRef(primary)} has ${size} resources in ${parts.length} parts`
    : undefined
}

export const wholeRevisions: BuiltInInvariant = placementInvariant('whole-revisions', (chronicle) =>
  onPieces(chronicle, (piece, uid) => gapIn(chronicle.ownerRecord(uid).revisions.get(indexOfPiece(piece)))),
)

/** A ConfigMap that a new revision has as the hub had ceased to have it before the pass began. */
function staleResource(chronicle: Chronicle, primary: KubeObject): KubeObject | undefined {
  return (itemsAt(primary.spec, 'resources') as readonly KubeObject[]).find(
    (resource) =>
      groupKind(resource) === '/ConfigMap' &&
      annotationOf(resource, 'unwrapped-from') === undefined &&
      !chronicle.past
        .objectStates(resource, chronicle.actingSinceMs())
        .some((state) => state && contains(state.data, resource.data)),
  )
}

/** An object that was selected for all of the pass, and that a new revision lacks, as if a failed list were empty. */
function missingResource(chronicle: Chronicle, uid: string, primary: KubeObject): KubeObject | undefined {
  const owner = [...chronicle.placements.values()].find(({ metadata }) => metadata.uid === uid)
  if (!owner || chronicle.mayHaveOlderSpec(owner)) return undefined
  const resources = chronicle.ownerRecord(uid).revisions.get(indexOfPiece(primary))?.content()?.resources
  if (!resources || owner.spec.resourceSelectors.some(isWide)) return undefined
  const isSelected = (state: KubeObject | undefined): boolean =>
    !!state &&
    !state.metadata.deletionTimestamp &&
    !state.metadata.ownerReferences &&
    matchesOf(owner, state).length > 0
  return [...selectionOf(owner, chronicle.fleet)].find(
    ([identity, object]) =>
      !resources.has(identity) &&
      chronicle.past.objectStates(object, chronicle.actingSinceMs()).every(isSelected),
  )?.[1]
}

export const indexesGrow: BuiltInInvariant = placementInvariant('indexes-grow', (chronicle) => {
  const owners = new OwnerRecords<{ latest?: KubeObject }>(() => ({}))
  return {
    afterWrite: (write, fleet) => owners.noteWrite(write, fleet.now()),
    ...onPieces(chronicle, (piece, uid, { before }) => {
      if (before || !isPrimary(piece)) return undefined
      const { latest } = owners.of(uid)
      owners.of(uid).latest = piece
      const stale = staleResource(chronicle, piece)
      if (stale) return `${describeRef(piece)} has ${describeRef(stale)} as the hub no longer had it`
      const missing = missingResource(chronicle, uid, piece)
      if (missing) return `${describeRef(piece)} lacks ${describeRef(missing)}, which the hub had all along`
      if (!latest) return undefined
      if (indexOfPiece(piece) <= indexOfPiece(latest))
        return `${describeRef(piece)} was made after revision ${indexOfPiece(latest)}`
      const isRepeat = ['spec hash', 'metadata annotations fleetwright.dev/snapshot-sources'].every(
        (path) => valueAt(piece, ...path.split(' ')) === valueAt(latest, ...path.split(' ')),
      )
      return isRepeat ? `${describeRef(piece)} was made although nothing had changed` : undefined
    }),
  }
})

function useOf(placement: Placement | undefined, index: number, newer: number): string | undefined {
  if (!placement || placement.metadata.deletionTimestamp) return undefined
  const { spec, status } = placement
  if (spec.revision === index) return 'it is pinned'
  const runner = status?.clusters?.find(({ revision }) => revision === index)
  if (runner) return `${runner.name} runs it`
  if (revisionsNeededBy(placement).includes(index)) return 'the rollout needs it'
  return newer <= (spec.revisionHistoryLimit ?? DEFAULT_HISTORY_LIMIT)
    ? 'it is within the history limit'
    : undefined
}

export const prunesOnlyUnused: BuiltInInvariant = placementInvariant('prunes-only-unused', (chronicle) =>
  onPieces(chronicle, (piece, uid, { request }) => {
    const owner = [...chronicle.placements].find(([, { metadata }]) => metadata.uid === uid)
    if (request.verb !== 'delete' || !isPrimary(piece) || !owner) return undefined
    const index = indexOfPiece(piece)
    const newer = (chronicle.revisionsOf(owner[1]).at(-1)?.index ?? index) - index
    const uses = chronicle.statesOf(owner[0]).map((state) => useOf(state, index, newer))
    return uses.every(Boolean) ? `${describeRef(piece)} was pruned, although ${uses[0]}` : undefined
  }),
)
