import { canonicalJson } from '../objects/canonical-json.js'
import { deepFreeze, isFields } from '../objects/json.js'
import { groupOf, identityOf, type KubeObject } from '../objects/object.js'
import { sha256 } from '../objects/sha256.js'
import { type Owner, withMarks } from './marks.js'
import { waveOf } from './order.js'

/** An object as one owner wants it in a cluster. Clusters that want the same share one. */
export interface Copy {
  readonly identity: string
  readonly wave: number
  readonly digest: string
  /** Without marks. */
  readonly content: KubeObject
  /** With marks. */
  readonly body: KubeObject
}

/** A Job that deleted itself would be created, and run, again. */
function withoutExpiry(object: KubeObject): KubeObject {
  const { spec } = object
  if (object.kind !== 'Job' || groupOf(object.apiVersion) !== 'batch' || !isFields(spec)) return object
  const { ttlSecondsAfterFinished, ...lasting } = spec
  return ttlSecondsAfterFinished === undefined ? object : { ...object, spec: lasting }
}

/** Takes an object that holds nothing that a server set. */
export function copyOf(cleaned: KubeObject, owner: Owner): Copy {
  const content = withoutExpiry(cleaned)
  const digest = sha256(canonicalJson(content))
  const body = withMarks(content, owner, digest)
  // Freezing reaches the parts that the body shares with its input, which may be the caller's.
  if (Object.isFrozen(cleaned)) deepFreeze(body)
  return { identity: identityOf(content), wave: waveOf(content), digest, content, body }
}

/** No object has this version, and a server ignores it when the apply creates. */
export const ONLY_IF_ABSENT = '1'

/** An apply that is refused, even with force, if the object exists. */
export const createBody = ({ body }: Copy): KubeObject => ({
  ...body,
  metadata: { ...body.metadata, resourceVersion: ONLY_IF_ABSENT },
})

/**
 * An apply that is refused unless the object is still as observed. The uid keeps it from re-creating
 * a deleted object, and the version from overwriting one that has changed hands.
 */
export function updateBody({ body }: Copy, { metadata: { uid, resourceVersion } }: KubeObject): KubeObject {
  return {
    ...body,
    metadata: { ...body.metadata, ...(uid && { uid }), ...(resourceVersion && { resourceVersion }) },
  }
}
