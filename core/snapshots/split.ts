import * as E from 'fp-ts/lib/Either.js'
import { compareText } from '../objects/json/fields.js'
import { stringifyJson } from '../objects/json/json-text.js'
import { describeRef, identityOf, type KubeObject, refOf } from '../objects/object.js'
import { utf8Length } from '../objects/text/utf8.js'
import { cleanResource } from './clean.js'
import type { ResourceTooLarge } from '../objects/errors/snapshots.js'
import { isConfidential } from './provenance.js'
import { digestOf } from './hash.js'

const MAX_PART_RESOURCES = 50
const MAX_PART_BYTES = 1_258_291
/** What a server stores, less room for the part's own fields. */
const MAX_STORED_BYTES = 1.5 * 2 ** 20 - 16_384

const identified = (objects: readonly KubeObject[]): { object: KubeObject; identity: string }[] =>
  objects
    .map((object) => ({ object, identity: identityOf(object) }))
    .sort((a, b) => compareText(a.identity, b.identity))

export const sortByIdentity = (objects: readonly KubeObject[]): KubeObject[] =>
  identified(objects).map(({ object }) => object)

function distinct(resources: readonly KubeObject[]): KubeObject[] {
  const firsts = identified(resources).filter(({ object, identity }, i, sorted) => {
    const previous = sorted[i - 1]
    if (previous?.identity !== identity) return true
    if (digestOf(previous.object) === digestOf(object)) return false
    throw new RangeError(`splitIntoParts: resources holds two versions of ${describeRef(object)}`)
  })
  return firsts.map(({ object }) => object)
}

/** In a custom resource, a server stores each of these characters as a six-byte escape. */
const escapeGrowthBytes = (json: string): number => 5 * (json.match(/[<>&\u2028\u2029]/g)?.length ?? 0)

/** Cleans the resources and fills parts in a fixed order. No resources make one empty part. */
export function splitIntoParts(resources: readonly KubeObject[]): E.Either<ResourceTooLarge, KubeObject[][]> {
  let part: KubeObject[] = []
  let partBytes = 1
  const parts = [part]
  for (const resource of distinct(resources).map(cleanResource)) {
    const json = stringifyJson(resource)
    const bytes = utf8Length(json)
    const storedBytes = isConfidential(resource) ? bytes : bytes + escapeGrowthBytes(json)
    if (bytes > MAX_PART_BYTES || storedBytes > MAX_STORED_BYTES) {
      return E.left({ _tag: 'ResourceTooLarge', resource: refOf(resource), limitBytes: MAX_PART_BYTES })
    }
    // The part is measured as a JSON list: a bracket, then each item with a comma or the other bracket.
    const overflows = part.length > 0 && partBytes + storedBytes + 1 > MAX_PART_BYTES
    if (overflows || part.length === MAX_PART_RESOURCES) {
      parts.push((part = []))
      partBytes = 1
    }
    part.push(resource)
    partBytes += storedBytes + 1
  }
  return E.right(parts)
}
