import { compareText } from '../objects/json/fields.js'
import { identityOf, type KubeObject } from '../objects/object.js'
import type { Copy } from './copy.js'
import { isDifferent } from './difference.js'
import { isPlacedBy, type Owner, ownerOf } from './marks.js'
import { isContainer, waveOf } from './order.js'

/** What stands between one object and its wanted state. */
export type Change = { readonly identity: string } & (
  | { readonly type: 'create'; readonly copy: Copy; readonly observed?: undefined }
  | { readonly type: 'update' | 'conflict'; readonly copy: Copy; readonly observed: KubeObject }
  | { readonly type: 'delete'; readonly copy?: undefined; readonly observed: KubeObject }
  /** Our copy is being deleted already. If it is wanted, it is created once it has gone. */
  | { readonly type: 'terminating'; readonly copy?: Copy; readonly observed: KubeObject }
)

/** The change for one object, or undefined if it needs none. */
export function changeOf(
  owner: Owner,
  copy: Copy | undefined,
  observed: KubeObject | undefined,
): Change | undefined {
  if (observed === undefined) return copy && { type: 'create', identity: copy.identity, copy }
  const identity = copy?.identity ?? identityOf(observed)
  if (ownerOf(observed) !== owner.name) return copy && { type: 'conflict', identity, copy, observed }
  if (copy === undefined && (isContainer(observed) || !isPlacedBy(owner, observed))) return undefined
  if (observed.metadata.deletionTimestamp) return { type: 'terminating', identity, copy, observed }
  if (copy === undefined) return { type: 'delete', identity, observed }
  return isDifferent(copy, observed) ? { type: 'update', identity, copy, observed } : undefined
}

/** The object that a change is about. */
export const subjectOf = (change: Change): KubeObject =>
  change.type === 'create' ? change.copy.content : (change.copy?.content ?? change.observed)

const LAST_DELETE = 100

/** Changes are made in rising stages: writes first, so that a renamed object is never missing. */
export const stageOf = (change: Change): number =>
  change.copy?.wave ?? LAST_DELETE - waveOf(subjectOf(change))

/** Keys objects by identity. Of one object in several versions, `precedes` picks the one to keep. */
export function byIdentity<A>(
  items: Iterable<A>,
  identity: (item: A) => string,
  precedes: (item: A, other: A) => boolean,
): Map<string, A> {
  const result = new Map<string, A>()
  for (const item of items) {
    const key = identity(item)
    const other = result.get(key)
    if (other === undefined || precedes(item, other)) result.set(key, item)
  }
  return result
}

export const copiesByIdentity = (copies: Iterable<Copy>): Map<string, Copy> =>
  byIdentity(
    copies,
    (copy) => copy.identity,
    (copy, other) => copy.digest < other.digest,
  )

/** The changes in one cluster, in the order in which to make them. */
export function changesIn(
  owner: Owner,
  wanted: ReadonlyMap<string, Copy>,
  observed: Iterable<KubeObject>,
): Change[] {
  const isWantedVersion = (object: KubeObject): boolean =>
    wanted.get(identityOf(object))?.content.apiVersion === object.apiVersion
  const present = byIdentity(
    observed,
    identityOf,
    (object, other) =>
      !isWantedVersion(other) && (isWantedVersion(object) || object.apiVersion < other.apiVersion),
  )
  const changes: (Change | undefined)[] = []
  for (const [identity, copy] of wanted) changes.push(changeOf(owner, copy, present.get(identity)))
  for (const [identity, object] of present)
    if (!wanted.has(identity)) changes.push(changeOf(owner, undefined, object))
  return changes
    .filter((change) => change !== undefined)
    .sort((left, right) => stageOf(left) - stageOf(right) || compareText(left.identity, right.identity))
}
