import type { KubeObject } from '../objects/object.js'
import { indexOf, isPrimary, ownerUidOf, type SnapshotOwner } from './format.js'

/** What is stored under an owner's name. */
export interface History {
  /** The primary part of each revision, newest first. */
  readonly primaries: readonly KubeObject[]
  readonly latest: KubeObject | undefined
  /** The parts and Secrets of those revisions. */
  readonly stored: readonly KubeObject[]
  /** What an interrupted write or prune left, and everything of an earlier owner of this name. */
  readonly leftovers: readonly KubeObject[]
}

export function historyOf(owner: SnapshotOwner, objects: readonly KubeObject[]): History {
  const isOurs = (object: KubeObject): boolean => ownerUidOf(object) === owner.uid
  const primaries = objects.filter((x) => isOurs(x) && isPrimary(x)).sort((a, b) => indexOf(b) - indexOf(a))
  const committed = new Set(primaries.map(indexOf))
  const stored: KubeObject[] = []
  const leftovers: KubeObject[] = []
  for (const object of objects) {
    if (isOurs(object) && committed.has(indexOf(object))) stored.push(object)
    else leftovers.push(object)
  }
  return { primaries, latest: primaries[0], stored, leftovers }
}

/** The revisions to prune, newest first: those more than `limit` before the latest that are not to be kept. */
export const surplusRevisions = (
  { primaries }: History,
  limit: number,
  kept: ReadonlySet<number>,
): number[] =>
  primaries
    .slice(limit + 1)
    .map(indexOf)
    .filter((index) => !kept.has(index))

/** A new revision is numbered above every stored one, and above one that is known to have been used. */
export const nextIndex = ({ latest }: History, usedIndex: number = -1): number =>
  Math.max(latest ? indexOf(latest) : -1, usedIndex) + 1
