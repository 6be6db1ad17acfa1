import { requireObjects } from '../objects/arguments.js'
import { canonicalJson } from '../objects/json/canonical-json.js'
import type { KubeObject } from '../objects/object.js'
import { sha256 } from '../objects/text/sha256.js'
import { cleanResource } from './clean.js'

export const digestAsIs = (object: KubeObject): string => sha256(canonicalJson(object))

/** The hex SHA-256 of the cleaned object's RFC 8785 JSON. The object must be plain JSON. */
export const digestOf = (object: KubeObject): string => digestAsIs(cleanResource(object))

export const hashDigests = (list: readonly string[]): string => sha256([...new Set(list)].sort().join('\n'))

/**
 * One hash for a set of resources, each taken as it would be sent. It ignores their
 * order, repeats, and whatever cleaning removes.
 */
export function hashResources(resources: readonly KubeObject[]): string {
  return hashDigests(requireObjects('hashResources', 'resources', resources, ['metadata']).map(digestOf))
}
