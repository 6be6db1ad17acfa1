import { valueAt } from '../../objects/json/fields.js'
import { identityOf, type KubeObject } from '../../objects/object.js'
import { isDependency } from '../../snapshots/provenance.js'
import { isWide, type PlacementSelector } from '../api/selectors.js'
import { mayBeDependency, referencesOf } from '../what-to-select/pod-references.js'
import { mayHold } from '../what-to-select/wrapped.js'
import { selectorsOf } from './rivals.js'

/** The selectors need not be valid. */
function mayBringIn(placement: KubeObject, object: KubeObject): boolean {
  const { namespace } = object.metadata
  if ((placement.metadata.namespace ?? namespace) !== namespace) return false
  return selectorsOf(placement).some((selector) => {
    if (!isWide(selector)) return false
    if (selector.unwrap) return true
    if (selector.withContents) return namespace !== undefined && (selector.name ?? namespace) === namespace
    return mayBeDependency(object) && (selector.namespace ?? namespace) === namespace
  })
}

/** Whether a placement may want one of these objects that its selectors do not match. */
export function reachesWidely(placement: KubeObject, objects: readonly KubeObject[]): boolean {
  // Its members may still run a revision that needs what its spec no longer asks for.
  if (valueAt(placement.spec, 'rollout') && objects.some(isDependency)) return true
  if (valueAt(placement.spec, 'suspend') && objects.some(mayBeDependency)) return true
  return selectorsOf(placement).some(isWide) && objects.some((object) => mayBringIn(placement, object))
}

/** The copies that a halted placement's selector will want once it is mended, given what it matches. It errs towards more. */
export function wishedThrough(
  { unwrap, withContents, withDependencies }: PlacementSelector,
  matched: readonly KubeObject[],
  copies: readonly KubeObject[],
  originals: readonly KubeObject[],
): KubeObject[] {
  if (unwrap)
    return copies.filter((copy) =>
      matched.some((wrapper) => mayHold(wrapper, copy, withDependencies === true)),
    )
  if (withContents)
    return originals.filter(({ metadata }) =>
      matched.some((each) => each.metadata.name === metadata.namespace),
    )
  const named = new Set(matched.flatMap(referencesOf).map(identityOf))
  return originals.filter((original) => named.has(identityOf(original)))
}
