import { isContainer, valueAt } from '../../../core/objects/json/fields.js'
import { keysOf } from '../../../core/objects/json/json-patch.js'
import { groupOf, type KubeObject } from '../../../core/objects/object.js'
import { type Exemption, exemptionsOf, fitsPattern } from '../format/exemptions.js'

const WORKLOAD_GROUPS = new Set(['apps', 'batch'])
/** Where a workload quotes a hash of its template. */
const TEMPLATE_HASHES = ['/status/*Revision', '/status/conditions/*/message']

/** A map or list on the way goes too if nothing is left in it: the other run may never have had it. */
function without(value: unknown, [pattern, ...rest]: readonly string[]): unknown {
  if (pattern === undefined) return undefined
  if (!isContainer(value)) return value
  const entries = Object.entries(value)
    .map(([key, each]: [string, unknown]) => [key, fitsPattern(pattern, key) ? without(each, rest) : each])
    .filter(([, each]) => each !== undefined)
  if (entries.length === 0) return undefined
  return Array.isArray(value) ? entries.map(([, each]) => each) : Object.fromEntries(entries)
}

function withoutPaths(object: KubeObject, paths: readonly string[]): KubeObject {
  if (paths.length === 0) return object
  const { apiVersion, kind, metadata } = object
  const { name, namespace, generateName, generation } = metadata
  const rest = paths.map(keysOf).reduce<unknown>(without, object) as Partial<KubeObject> | undefined
  const identity = { name, namespace, generateName, generation }
  return { ...rest, apiVersion, kind, metadata: { ...rest?.metadata, ...identity } }
}

/** One cluster's objects without what may differ. A workload's pods follow from its template, and go with it. */
export function withoutExempted(
  objects: readonly KubeObject[],
  exemptions: readonly Exemption[] = [],
): readonly KubeObject[] {
  if (exemptions.length === 0) return objects
  const pathsIn = (object: KubeObject): string[] =>
    exemptionsOf(object, exemptions).flatMap(({ paths = [] }) => paths)
  const isWhole = (object: KubeObject): boolean =>
    exemptionsOf(object, exemptions).some(({ paths }) => !paths)
  const hasLooseTemplate = (object: KubeObject): boolean =>
    WORKLOAD_GROUPS.has(groupOf(object.apiVersion)) &&
    valueAt(object, 'spec', 'template') !== undefined &&
    (isWhole(object) || pathsIn(object).some((path) => /^\/spec($|\/template($|\/))/.test(path)))
  const owners = new Set(objects.filter(hasLooseTemplate).map(({ metadata }) => metadata.uid))
  const isOwned = ({ metadata }: KubeObject): boolean =>
    !!metadata.ownerReferences?.some(({ uid }) => owners.has(uid))
  for (const { metadata } of objects.filter(isOwned)) owners.add(metadata.uid)
  return objects
    .filter((object) => !isWhole(object) && !isOwned(object))
    .map((object) =>
      withoutPaths(object, [...pathsIn(object), ...(hasLooseTemplate(object) ? TEMPLATE_HASHES : [])]),
    )
}
