import type { KubeObject } from '../../../core/objects/object.js'
import {
  type Entries,
  entryOf,
  fieldsOf,
  isSameManager,
  release,
  storedEntries,
  withEntries,
} from './entries.js'
import { type FieldNode, intersection, setOfPath } from './field-set.js'

const SCALE_VERSION = 'autoscaling/v1'
const SCALE_REPLICAS = setOfPath(['spec', 'replicas'])

const ownersOf = (object: KubeObject, field: FieldNode): Entries =>
  storedEntries(object).filter((entry) => intersection(field, fieldsOf(entry)))

/**
 * Gives a Scale the owners of its parent's replicas. Pass the result as `live` to `trackUpdate` or
 * `serverSideApply`, with the subresource `scale`, and their result to `ownersFromScale`.
 */
export function ownersToScale(
  parent: KubeObject,
  replicasPath: readonly string[],
  scale: KubeObject,
): KubeObject {
  const entries = ownersOf(parent, setOfPath(replicasPath)).map((entry) =>
    entryOf({ ...entry, apiVersion: SCALE_VERSION }, entry.time, SCALE_REPLICAS),
  )
  return withEntries(scale, entries)
}

/** The parent, with its replicas owned by those who own them in the written Scale. */
export function ownersFromScale(
  parent: KubeObject,
  replicasPath: readonly string[],
  scale: KubeObject,
): KubeObject {
  const replicas = setOfPath(replicasPath)
  const before = storedEntries(parent)
  const owners = ownersOf(scale, SCALE_REPLICAS).map((entry) => ({ ...entry, apiVersion: parent.apiVersion }))
  // The real server fails to recognise an updater that keeps the field, and gives it a second entry.
  const unchanged = ownersOf(parent, replicas).filter(
    (entry) => entry.operation === 'Apply' && owners.some((owner) => isSameManager(owner, entry)),
  )
  const others = release(
    before.filter((entry) => !unchanged.includes(entry)),
    () => replicas,
  )
  // The real server records no time for a manager that comes in through a Scale.
  const added = owners
    .filter((owner) => !unchanged.some((entry) => isSameManager(owner, entry)))
    .map((owner) => entryOf(owner, undefined, replicas))
  return withEntries(parent, [...unchanged, ...others, ...added])
}
