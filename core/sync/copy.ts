import { canonicalJson } from '../objects/json/canonical-json.js'
import { identityOf, type KubeObject } from '../objects/object.js'
import { sha256 } from '../objects/text/sha256.js'
import { type LooseCount, withLooseCount } from './loose-count.js'
import { type Owner, withMarks } from './marks.js'
import { fittedTo } from './members-values.js'
import { portable } from './shaping/portable.js'

/** An object as one owner wants it in a cluster. Clusters that want the same share one. */
export interface Copy {
  readonly identity: string
  readonly digest: string
  /** Without marks. */
  readonly content: KubeObject
  /** With marks. */
  readonly body: KubeObject
  readonly looseReplicas?: LooseCount
  /** Set when the content may hold what the hub's admission wrote. */
  readonly hasHubDefaults?: boolean
}

/** Takes an object that holds nothing that a server set. */
export function copyOf(cleaned: KubeObject, owner: Owner): Copy {
  const content = portable(cleaned)
  const digest = sha256(canonicalJson(content))
  const body = withMarks(content, owner, digest)
  return { identity: identityOf(content), digest, content, body }
}

/** No object has this version, and a server ignores it when the apply creates. */
export const ONLY_IF_ABSENT = '1'

const bodyFor = ({ body, looseReplicas, hasHubDefaults }: Copy, observed?: KubeObject): KubeObject =>
  withLooseCount(fittedTo(body, observed, hasHubDefaults), looseReplicas, observed)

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
