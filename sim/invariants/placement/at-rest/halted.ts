import { stringifyJson } from '../../../../core/objects/json/json-text.js'
import { identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { namedBy } from '../model/dependencies.js'
import { annotationOf } from '../model/marks.js'
import { isValidSelector, matches, type Placement, type ResourceSelector } from '../model/placement.js'
import { canSelect, matchesOf } from '../model/selection.js'
import type { Member } from '../model/shape.js'
import { manifestsIn } from '../model/unwrapping.js'
import type { Chronicle } from '../past/chronicle.js'
import { wasLastNeeded } from '../past/wants.js'

/** Whether a placement that cannot act may be meant to have the object on that member, once it is mended. */
export function mayBeMeant(
  placement: Placement,
  member: Member,
  copy: KubeObject,
  chronicle: Chronicle,
): boolean {
  const { fleet } = chronicle
  const { clusterSelector, resourceSelectors, revision, rollout, suspend } = placement.spec
  const home = placement.metadata.namespace
  const { name, namespace } = copy.metadata
  if (isValidSelector(clusterSelector) && !matches(clusterSelector, member.labels)) return false
  if (revision !== undefined || rollout || suspend || !canSelect(placement, fleet)) return true
  if (wasLastNeeded(chronicle, placement, identityOf(copy))) return true
  const original = fleet.get(copy)
  const leadsToIt = (selector: ResourceSelector): boolean => {
    const roots = fleet
      .list(selector, { namespace: home })
      .filter((root) => matchesOf(placement, root).includes(selector))
    if (selector.unwrap)
      return roots.some(
        (root) =>
          root.metadata.uid === annotationOf(copy, 'source-uid') ||
          (manifestsIn(root)?.some((each) => stringifyJson(each).includes(name)) ?? true),
      )
    if (selector.withContents && roots.some((root) => root.metadata.name === namespace)) return !!original
    const needed = selector.withDependencies ? roots.flatMap(namedBy).map(({ object }) => object) : []
    return !!original && [...roots, ...needed].some((each) => identityOf(each) === identityOf(copy))
  }
  return resourceSelectors.some(leadsToIt) || (!!original && matchesOf(placement, original).length > 0)
}
