import { requireObject, requireShape } from '../objects/arguments.js'
import { canonicalDigest, digestIfPlain } from '../objects/json/canonical-json.js'
import { isFields } from '../objects/json/fields.js'
import type { KubeObject, ObjectLike } from '../objects/object.js'
import { sha256 } from '../objects/text/sha256.js'
import { cleanResource } from './clean.js'

export const digestAsIs = (object: KubeObject): string => canonicalDigest(object)

/** The hex SHA-256 of the cleaned object's RFC 8785 JSON. The object must be plain JSON. */
export const digestOf = (object: KubeObject): string => digestAsIs(cleanResource(object))

export const hashDigests = (list: readonly string[]): string => sha256([...new Set(list)].sort().join('\n'))

/** An object that is clean and plain, as a manifest or a stored resource is, takes one walk instead of two. */
function digestOfItem(item: KubeObject, index: number): string {
  const isClean = isFields(item) && isFields(item.metadata) && cleanResource(item) === item
  return (
    (isClean ? digestIfPlain(item) : undefined) ??
    digestOf(requireObject('hashResources', `resources[${index}]`, item, ['metadata']))
  )
}

/**
 * One hash for a set of resources, each taken as it would be sent. It ignores their
 * order, repeats, and whatever cleaning removes.
 */
export function hashResources(resources: readonly ObjectLike[]): string {
  requireShape('hashResources', 'resources', resources, 'a list')
  return hashDigests(Array.from(resources as readonly KubeObject[], digestOfItem))
}
