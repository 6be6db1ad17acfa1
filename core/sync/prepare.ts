import { requireObject, requireObjects, requireShape } from '../objects/arguments.js'
import { compareText, valueAt } from '../objects/json/fields.js'
import { identityOf, type KubeObject, type ObjectLike } from '../objects/object.js'
import { cleanResource } from '../snapshots/clean.js'
import type { Sources } from '../snapshots/sources.js'
import { type Copy, copyOf, type FirstBody } from './copy.js'
import type { DriftCheck } from './difference.js'
import { type Owner, ownerNamed } from './marks.js'

export interface ClusterState<A = KubeObject> {
  readonly name: string
  readonly desired: readonly A[]
  /** `unknown` if the cluster could not be read, which is not the same as empty. */
  readonly observed: readonly A[] | 'unknown'
}

/** A cluster that could be read. Its maps are keyed by identity. */
export interface PreparedCluster {
  readonly name: string
  readonly copies: ReadonlyMap<string, Copy>
  readonly observed: ReadonlyMap<string, KubeObject>
  /** Whether an object that is in the way, and is not the owner's, may be made so. */
  readonly mayTake?: (observed: KubeObject) => boolean
  /** Whether an outdated copy has to go before the wanted one can be made. */
  readonly mustReplace?: (copy: Copy, observed: KubeObject) => boolean
  readonly sources?: Sources
}

/** What operations are computed from: cleaned, marked, hashed and indexed. */
export interface PreparedFleet {
  readonly owner: Owner
  readonly clusters: readonly PreparedCluster[]
  /** Unwanted copies lose their marks and stay: for good, or until an owner of this name is back. */
  readonly leaves?: 'forGood' | 'forItsReturn'
  readonly drifted?: DriftCheck
  readonly firstBodyOf?: FirstBody
}

/** Of one object in several versions it keeps the wanted one, and else the first in the alphabet. */
export function observedByIdentity(
  objects: Iterable<KubeObject>,
  copies: ReadonlyMap<string, Copy>,
): Map<string, KubeObject> {
  const observed = new Map<string, KubeObject>()
  for (const object of objects) {
    const identity = identityOf(object)
    const other = observed.get(identity)?.apiVersion
    const wanted = other && copies.get(identity)?.content.apiVersion
    if (!other || (other !== wanted && (object.apiVersion === wanted || object.apiVersion < other)))
      observed.set(identity, object)
  }
  return observed
}

const CALLER = 'computeClusterOperations'

/** Checks a caller's input, and leaves out the clusters that could not be read. */
export function prepareFleet(input: {
  readonly owner: string
  readonly clusters: readonly ClusterState<ObjectLike>[]
}): PreparedFleet {
  const name = valueAt(input, 'owner')
  if (typeof name !== 'string' || name === '')
    throw new TypeError(`${CALLER}: owner must be a string that is not empty`)
  requireShape(CALLER, 'clusters', input.clusters, 'a list')
  const owner = ownerNamed(name)
  const shaped = new Map<KubeObject, Copy>()
  const names = new Set<string>()
  const clusters = input.clusters.flatMap((cluster, index) => {
    const at = `clusters[${index}]`
    requireShape(CALLER, at, cluster, 'an object')
    const { name, desired, observed } = cluster as ClusterState
    if (names.has(name)) throw new RangeError(`${CALLER}: clusters names ${JSON.stringify(name)} twice`)
    names.add(name)
    if (observed === 'unknown') return []
    const copies = new Map<string, Copy>()
    requireShape(CALLER, `${at}.desired`, desired, 'a list')
    for (const [position, object] of desired.entries()) {
      const copy =
        shaped.get(object) ??
        copyOf(cleanResource(requireObject(CALLER, `${at}.desired[${position}]`, object)), owner)
      shaped.set(object, copy)
      // Of two desired objects of one name, the order of the list must not decide.
      if (copy.digest <= (copies.get(copy.identity) ?? copy).digest) copies.set(copy.identity, copy)
    }
    const objects = requireObjects(CALLER, `${at}.observed`, observed)
    return { name, copies, observed: observedByIdentity(objects, copies) }
  })
  return { owner, clusters: clusters.sort((left, right) => compareText(left.name, right.name)) }
}
