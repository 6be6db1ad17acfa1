import { type Fields, itemsAt, valueAt } from './json/fields.js'
import { groupOf, type Kind, type KubeObject, versionOf } from './object.js'

export const DEFINITION: Kind = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' }

/** The name of the CRD of a kind whose plural only adds an `s`. */
export const definitionNameOf = ({ apiVersion, kind }: Kind): string =>
  `${kind.toLowerCase()}s.${groupOf(apiVersion)}`

/** The CRD of such a kind. `version` holds the schema and columns of its one version. */
export function definitionOf(
  of: Kind,
  scope: 'Namespaced' | 'Cluster',
  version: Fields,
  names: Fields = {},
): KubeObject {
  const { apiVersion, kind } = of
  const singular = kind.toLowerCase()
  const spec = {
    group: groupOf(apiVersion),
    scope,
    names: { kind, listKind: `${kind}List`, singular, plural: `${singular}s`, ...names },
    versions: [{ name: versionOf(apiVersion), served: true, storage: true, ...version }],
  }
  return { ...DEFINITION, metadata: { name: definitionNameOf(of) }, spec }
}

/** Whether the CRD defines this kind and serves no version, which keeps its objects stored but out of sight. */
export const hidesObjectsOf = ({ spec }: KubeObject, { apiVersion, kind }: Kind): boolean =>
  valueAt(spec, 'group') === groupOf(apiVersion) &&
  valueAt(spec, 'names', 'kind') === kind &&
  !itemsAt(spec, 'versions').some((version) => valueAt(version, 'served'))
