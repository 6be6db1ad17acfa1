import { canonicalJson } from '../objects/json/canonical-json.js'
import type { KubeObject } from '../objects/object.js'
import { sha256 } from '../objects/text/sha256.js'
import { cleanResource } from './clean.js'

const digests = new WeakMap<KubeObject, string>()

/** The hex SHA-256 of the cleaned object's RFC 8785 JSON. A frozen object is hashed only once. */
export function digestOf(object: KubeObject): string {
  const known = digests.get(object)
  if (known !== undefined) return known
  const digest = sha256(canonicalJson(cleanResource(object)))
  if (Object.isFrozen(object)) digests.set(object, digest)
  return digest
}

export const hashDigests = (list: readonly string[]): string => sha256([...new Set(list)].sort().join('\n'))

/** One hash for a set of resources. It ignores their order, repeats, and whatever cleaning removes. */
export function hashResources(resources: readonly KubeObject[]): string {
  return hashDigests(resources.map(digestOf))
}
