import { canonicalJson } from '../objects/json/canonical-json.js'
import { isFields } from '../objects/json/fields.js'
import { groupOf, identityOf, type KubeObject } from '../objects/object.js'
import { sha256 } from '../objects/text/sha256.js'
import { type LooseCount, withLooseCount } from './loose-count.js'
import { type Owner, withMarks } from './marks.js'

/** An object as one owner wants it in a cluster. Clusters that want the same share one. */
export interface Copy {
  readonly identity: string
  readonly digest: string
  /** Without marks. */
  readonly content: KubeObject
  /** With marks. */
  readonly body: KubeObject
  readonly looseReplicas?: LooseCount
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
  return { identity: identityOf(content), digest, content, body }
}

/** No object has this version, and a server ignores it when the apply creates. */
export const ONLY_IF_ABSENT = '1'

const bodyFor = ({ body, looseReplicas }: Copy, observed?: KubeObject): KubeObject =>
  withLooseCount(body, looseReplicas, observed)

/** An apply that is refused, even with force, if the object exists. */
export const createBody = (copy: Copy): KubeObject => ({
  ...bodyFor(copy),
  metadata: { ...copy.body.metadata, resourceVersion: ONLY_IF_ABSENT },
})

/**
 * An apply that is refused unless the object is still as observed. The uid keeps it from re-creating
 * a deleted object, and the version from overwriting one that has changed hands.
 */
export function updateBody(copy: Copy, observed: KubeObject): KubeObject {
  const body = bodyFor(copy, observed)
  const { uid, resourceVersion } = observed.metadata
  return {
    ...body,
    metadata: { ...body.metadata, ...(uid && { uid }), ...(resourceVersion && { resourceVersion }) },
  }
}
