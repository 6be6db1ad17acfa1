import { extended } from '../objects/json/fields.js'
import { canonicalDigest } from '../objects/json/canonical-json.js'
import { amendMetadata, identityOf, type KubeObject, type Labels } from '../objects/object.js'
import { type LooseCount, withLooseCount } from './loose-count.js'
import { type Owner, PULL_SECRETS_ANNOTATION, SOURCE_ANNOTATION, withAnnotation, withMarks } from './marks.js'
import { type Tailored, withIgnored } from './ignoring/blend.js'
import { pointersAfterMerging } from './ignoring/merged-items.js'
import { blendPullSecrets, hasPullSecrets, pullSecretsMark } from './pull-secrets.js'
import { fittedTo } from './members-values.js'
import { ourEntries } from './our-entries.js'
import { portable } from './shaping/portable.js'

/** An object as one owner wants it in a cluster. Clusters that want the same share one. */
export interface Copy {
  readonly identity: string
  readonly digest: string
  /** Without marks. */
  readonly content: KubeObject
  /** With marks, and without the ignored fields. */
  readonly body: KubeObject
  /** JSON pointers to the fields of `content` that are each member's own. */
  readonly ignored?: readonly string[]
  readonly looseReplicas?: LooseCount
  /** Set when the content may hold what the hub's admission wrote. */
  readonly hasHubDefaults?: boolean
}

/** It covers the pointers, since a field that is no longer ignored may hold a member's value under our name. */
const digestOf = (content: KubeObject, ignored?: readonly string[]): string =>
  canonicalDigest(ignored ? [withIgnored(content, ignored).content, ignored] : content)

/** Takes an object that holds nothing that a server set, and any `canonicalDigest` that is known already. */
export function copyOf(
  cleaned: KubeObject,
  owner: Owner,
  pointers?: readonly string[],
  digests?: ReadonlyMap<KubeObject, string>,
): Copy {
  const content = portable(cleaned)
  const ignored = pointers && pointersAfterMerging(pointers, cleaned, content)
  const digest = (!ignored && digests?.get(content)) || digestOf(content, ignored)
  const body = withMarks(ignored ? withIgnored(content, ignored).content : content, owner, digest)
  return { identity: identityOf(content), digest, content, body, ignored }
}

/** The content with what is the member's own. `seeds` are ignored fields that start with the hub's value. */
export function tailor(
  copy: Copy,
  observed?: KubeObject,
  seeds?: readonly string[],
): Tailored & { readonly marks?: Labels } {
  const { content, ignored } = copy
  const ignoring: Tailored = ignored
    ? withIgnored(content, ignored, {
        observed,
        seeds,
        ours: ourEntries(observed?.metadata.managedFields ?? [])[0],
      })
    : copy
  const fitted = fittedTo(ignoring.content, observed, copy.hasHubDefaults)
  const tailored = fitted === ignoring.content ? ignoring : { ...ignoring, content: fitted }
  if (!hasPullSecrets(content) || ignored?.some((pointer) => pointer.startsWith('/imagePullSecrets')))
    return tailored
  const blend = blendPullSecrets(copy, observed, (imagePullSecrets) =>
    digestOf({ ...content, imagePullSecrets }, ignored),
  )
  if (blend === undefined) return tailored
  return {
    content: { ...tailored.content, imagePullSecrets: blend.secrets },
    blends: new Set([...(tailored.blends ?? []), ...(blend.isSettled ? [blend.secrets] : [])]),
    spared: tailored.spared,
    marks: { [PULL_SECRETS_ANNOTATION]: pullSecretsMark(content) },
  }
}

function tailoredBody(copy: Copy, observed?: KubeObject, seeds?: readonly string[]): KubeObject {
  const { content, marks } = tailor(copy, observed, seeds)
  if (content === copy.content) return copy.body
  const labels = { ...content.metadata.labels, ...copy.body.metadata.labels }
  const annotations = { ...content.metadata.annotations, ...copy.body.metadata.annotations, ...marks }
  return { ...content, metadata: { ...content.metadata, labels, annotations } }
}

/** No object has this version, and a server ignores it when the apply creates. */
export const ONLY_IF_ABSENT = '1'

const bodyFor = (copy: Copy, observed?: KubeObject, seeds?: readonly string[]): KubeObject =>
  withLooseCount(tailoredBody(copy, observed, seeds), copy.looseReplicas, observed)

/** An apply that is refused, even with force, if the object exists. */
export function createBody(copy: Copy, seeds?: readonly string[]): KubeObject {
  const body = bodyFor(copy, undefined, seeds)
  return amendMetadata(body, { resourceVersion: ONLY_IF_ABSENT })
}

/** Marks a body with the uid of the hub's object, if that is known. */
export const withSource = (body: KubeObject, sourceUid: string | undefined): KubeObject =>
  sourceUid === undefined ? body : withAnnotation(body, SOURCE_ANNOTATION, sourceUid)

/** `firstBody`, or a stand-in that remembers its answers. */
export type FirstBody = (copy: Copy, sourceUid: string | undefined) => KubeObject

export const firstBody: FirstBody = (copy, sourceUid) => withSource(createBody(copy), sourceUid)

/**
 * An apply that is refused unless the object is still as observed. The uid keeps it from re-creating
 * a deleted object, and the version from overwriting one that has changed hands.
 */
export function updateBody(copy: Copy, observed: KubeObject, seeds?: readonly string[]): KubeObject {
  const body = bodyFor(copy, observed, seeds)
  const { uid, resourceVersion } = observed.metadata
  return amendMetadata(body, extended(uid ? { uid } : {}, resourceVersion ? { resourceVersion } : {}))
}
