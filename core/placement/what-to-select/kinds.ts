import { itemsAt, valueAt } from '../../objects/json/fields.js'
import { DEFINITION } from '../../objects/definition.js'
import { groupKind, groupOf, type Kind, type KubeObject } from '../../objects/object.js'

/** The kind that a CRD defines, as `groupKind` writes it. */
const kindDefinedBy = ({ spec }: KubeObject): string =>
  `${String(valueAt(spec, 'group'))}/${String(valueAt(spec, 'names', 'kind'))}`

/** By `groupKind`, whether the kinds that the CRDs among these objects define are namespaced. */
export const scopesDefinedBy = (objects: readonly KubeObject[]): Map<string, boolean> =>
  new Map(
    objects
      .filter((object) => groupKind(object) === groupKind(DEFINITION))
      .map((definition) => [kindDefinedBy(definition), valueAt(definition.spec, 'scope') !== 'Cluster']),
  )

/** Whether discovery has yet to show a kind that its CRD says is served. */
export function lagsBehind(definitions: readonly KubeObject[], served: readonly Kind[]): boolean {
  const shown = new Set(served.map(groupKind))
  return definitions.some(
    (definition) =>
      !shown.has(kindDefinedBy(definition)) &&
      itemsAt(definition.spec, 'versions').some((version) => valueAt(version, 'served')) &&
      itemsAt(definition.status, 'conditions').some(
        (condition) =>
          valueAt(condition, 'type') === 'Established' && valueAt(condition, 'status') === 'True',
      ),
  )
}

/** Of kinds that could not be listed, one that may still have objects: only a kind that has gone has none. */
export function hiddenKind(
  unlisted: readonly Kind[],
  definitions: readonly KubeObject[],
  unansweredGroups: readonly string[],
): Kind | undefined {
  const scopes = scopesDefinedBy(definitions)
  return unlisted.find(
    (kind) => scopes.get(groupKind(kind)) ?? unansweredGroups.includes(groupOf(kind.apiVersion)),
  )
}
