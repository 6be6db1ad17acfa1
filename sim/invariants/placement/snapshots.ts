import { valueAt } from '../../../core/objects/json/fields.js'
import { describeRef, identityOf, type KubeObject } from '../../../core/objects/object.js'
import type { BuiltInInvariant } from '../invariant.js'
import type { Write } from '../../world/served.js'
import { annotationOf, isSnapshotPart } from './model.js'
import { OwnerRecords } from './owner-records.js'

const INDEX_LABEL = 'fleetwright.dev/snapshot-index'

const numberIn = (part: KubeObject, field: string): number => Number(valueAt(part, 'spec', field) ?? 0)
const ownerUidOf = (piece: KubeObject): string | undefined => annotationOf(piece, 'snapshot-owner-uid')
const isPrimary = (piece: KubeObject): boolean => isSnapshotPart(piece) && numberIn(piece, 'subIndex') === 0

/** Whether someone else has changed or deleted a piece of a snapshot, after which its owner is excused. */
export const tamperedOwner = ({ actor, before, after }: Write): string | undefined => {
  const piece = before ?? after
  return piece && actor !== 'controllers' ? ownerUidOf(piece) : undefined
}

/** What the writes so far have shown of one owner's snapshots. */
interface Stored {
  /** Parts and Secrets, by identity. */
  readonly pieces: Map<string, KubeObject>
  highestIndex: number
  excused: boolean
}

const revisionOf = (piece: KubeObject): string | undefined => piece.metadata.labels?.[INDEX_LABEL]

/** Runs a check on each piece of a snapshot that the controllers create or delete. */
const onPieces = (
  name: string,
  check: (piece: KubeObject, created: boolean, stored: Stored) => string | undefined,
): BuiltInInvariant => ({
  name,
  controller: 'placement',
  start() {
    const owners = new OwnerRecords<Stored>(() => ({ pieces: new Map(), highestIndex: -1, excused: false }))
    return {
      afterWrite(write, fleet) {
        owners.noteWrite(write, fleet.now())
        const tampered = tamperedOwner(write)
        if (tampered !== undefined) owners.of(tampered).excused = true
        const piece = write.after ?? write.before
        const uid = piece && ownerUidOf(piece)
        if (!piece || uid === undefined || write.cluster !== fleet.hub) return undefined
        const stored = owners.of(uid)
        if (!write.after) stored.pieces.delete(identityOf(piece))
        else if (isSnapshotPart(piece) || piece.kind === 'Secret') stored.pieces.set(identityOf(piece), piece)
        return stored.excused ? undefined : check(piece, !write.before, stored)
      },
    }
  },
})

const wholeRevisions = onPieces('whole-revisions', (piece, _, stored) => {
  const pieces = [...stored.pieces.values()].filter((each) => revisionOf(each) === revisionOf(piece))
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

const indexesGrow = onPieces('indexes-grow', (piece, created, stored) => {
  if (!created || !isPrimary(piece)) return undefined
  const [index, before] = [numberIn(piece, 'index'), stored.highestIndex]
  stored.highestIndex = index
  return index > before ? undefined : `${describeRef(piece)} was made after revision ${before}`
})

export const snapshotInvariants: readonly BuiltInInvariant[] = [wholeRevisions, indexesGrow]
