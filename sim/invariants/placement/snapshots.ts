import { valueAt } from '../../../core/objects/json.js'
import { describeRef, type KubeObject } from '../../../core/objects/object.js'
import type { BuiltInInvariant, FleetState, Write } from '../invariant.js'
import { annotationOf, isSnapshotPart } from './model.js'

const INDEX_LABEL = 'fleetwright.dev/snapshot-index'

const numberIn = (part: KubeObject, field: string): number => Number(valueAt(part, 'spec', field) ?? 0)
const ownerUidOf = (piece: KubeObject): string | undefined => annotationOf(piece, 'snapshot-owner-uid')
const isPrimary = (piece: KubeObject): boolean => isSnapshotPart(piece) && numberIn(piece, 'subIndex') === 0

/** Whether someone else has changed or deleted a piece of a snapshot, after which its owner is excused. */
export const tamperedOwner = ({ actor, before, after }: Write): string | undefined => {
  const piece = before ?? after
  return piece && actor !== 'controllers' ? ownerUidOf(piece) : undefined
}

/** The parts and Secrets of the revision that this piece belongs to. */
function piecesBeside(piece: KubeObject, fleet: FleetState): KubeObject[] {
  const labelSelector = `${INDEX_LABEL}=${piece.metadata.labels?.[INDEX_LABEL]}`
  const apiVersion = 'fleetwright.dev/v1alpha1'
  return [
    { apiVersion: 'v1', kind: 'Secret' },
    { apiVersion, kind: 'PlacementSnapshot' },
    { apiVersion, kind: 'ClusterPlacementSnapshot' },
  ]
    .flatMap((kind) => fleet.list(kind, { labelSelector }))
    .filter((each) => ownerUidOf(each) === ownerUidOf(piece))
}

/** Runs a check on each piece of a snapshot that the controllers create or delete. */
const onPieces = (
  name: string,
  start: () => (piece: KubeObject, created: boolean, fleet: FleetState) => string | undefined,
): BuiltInInvariant => ({
  name,
  controller: 'placement',
  start() {
    const excused = new Set<string | undefined>([undefined])
    const check = start()
    return {
      afterWrite(write, fleet) {
        const piece = write.after ?? write.before
        excused.add(tamperedOwner(write))
        return piece && write.cluster === fleet.hub && !excused.has(ownerUidOf(piece))
          ? check(piece, !write.before, fleet)
          : undefined
      },
    }
  },
})

const wholeRevisions = onPieces('whole-revisions', () => (piece, _, fleet) => {
  const pieces = piecesBeside(piece, fleet)
  const primary = pieces.find(isPrimary)
  if (!primary) return undefined
  const parts = pieces.filter(isSnapshotPart)
  const expected =
    numberIn(primary, 'partCount') + parts.reduce((sum, part) => sum + numberIn(part, 'secretCount'), 0)
  const isOneRevision = parts.every(
    (part) => valueAt(part, 'spec', 'hash') === valueAt(primary, 'spec', 'hash'),
  )
  if (pieces.length === expected && isOneRevision) return undefined
  return `${describeRef(primary)} is visible with ${pieces.length} of ${expected} pieces${isOneRevision ? '' : ', some of another attempt'}`
})

const indexesGrow = onPieces('indexes-grow', () => {
  const highest = new Map<string | undefined, number>()
  return (piece, created) => {
    if (!created || !isPrimary(piece)) return undefined
    const [index, before] = [numberIn(piece, 'index'), highest.get(ownerUidOf(piece)) ?? -1]
    highest.set(ownerUidOf(piece), index)
    return index > before ? undefined : `${describeRef(piece)} was made after revision ${before}`
  }
})

export const snapshotInvariants: readonly BuiltInInvariant[] = [wholeRevisions, indexesGrow]
