import * as E from 'fp-ts/lib/Either.js'
import * as Ord from 'fp-ts/lib/Ord.js'
import * as S from 'fp-ts/lib/string.js'
import { pipe } from 'fp-ts/lib/function.js'
import { isFields, valueAt } from '../../objects/json/fields.js'
import { groupOf, type KubeObject } from '../../objects/object.js'
import { compileLabelSelector, matchesSelector } from '../../objects/selectors.js'
import type { ResourceSelector } from '../../snapshots/resource-selector.js'
import { ownerNameOf } from '../api/names.js'
import type { PlacementSelector } from '../api/selectors.js'

/** Of placements that want one object, the oldest gets it, and then the first by name. */
export const seniority: Ord.Ord<KubeObject> = Ord.getMonoid<KubeObject>().concat(
  pipe(
    S.Ord,
    Ord.contramap(({ metadata }: KubeObject) => metadata.creationTimestamp ?? ''),
  ),
  pipe(S.Ord, Ord.contramap<string, KubeObject>(ownerNameOf)),
)

export const selectorsOf = ({ spec }: KubeObject): readonly PlacementSelector[] => {
  const selectors = valueAt(spec, 'resourceSelectors')
  return Array.isArray(selectors) ? selectors.filter(isFields).map((each) => each as PlacementSelector) : []
}

export const isPinned = ({ spec }: KubeObject): boolean => valueAt(spec, 'revision') !== undefined

/** The selectors of a placement that reach an object, if its labels match. */
export function selectorsReaching(placement: KubeObject, object: KubeObject): ResourceSelector[] {
  const { name, namespace } = object.metadata
  if ((placement.metadata.namespace ?? namespace) !== namespace) return []
  return selectorsOf(placement).filter(
    (selector) =>
      selector.kind === object.kind &&
      (selector.name ?? name) === name &&
      (selector.namespace ?? namespace) === namespace &&
      groupOf(`${selector.apiVersion}`) === groupOf(object.apiVersion),
  )
}

function admits({ labelSelector }: ResourceSelector, { metadata }: KubeObject): boolean {
  if (labelSelector === undefined) return true
  const compiled = compileLabelSelector(labelSelector)
  return E.isRight(compiled) && matchesSelector(compiled.right, metadata.labels)
}

/** Those of the hub's objects that a placement's selectors match. It takes no read, and errs towards more. */
export const matchedBy = (placement: KubeObject, objects: readonly KubeObject[]): KubeObject[] =>
  objects.filter((object) =>
    selectorsReaching(placement, object).some((selector) => admits(selector, object)),
  )
