import { type PathStep, renderPath } from '../../core/objects/errors/render.js'
import { type Fields, isFields } from '../../core/objects/json/fields.js'
import { omitFromMap } from '../../core/objects/json/omit.js'
import type { KubeObject } from '../../core/objects/object.js'
import { encodeBase64 } from '../../core/objects/text/base64.js'
import { isSecret } from '../../core/snapshots/format.js'
import { MARK_ANNOTATIONS, OWNER_LABEL } from '../../core/sync/marks.js'
import { diffFields } from './field-diff.js'
import { isFromSecret } from '../../core/snapshots/provenance.js'

export const HIDDEN = '(hidden)'

/** One value that would be set, changed or removed. */
export interface FieldChange {
  readonly path: string
  readonly before?: unknown
  readonly after?: unknown
  /** The values are replaced by `(hidden)`. */
  readonly hidden?: true
}

/** What a user wrote, as a server would store it. */
function contentOf(object: KubeObject): Fields {
  const { apiVersion, kind, metadata, status, ...rest } = object
  const unlabelled = omitFromMap({ labels: metadata.labels, annotations: metadata.annotations }, 'labels', [
    OWNER_LABEL,
  ])
  // The digest must not be shown: it would let a reader try guesses at a Secret.
  const content = { metadata: omitFromMap(unlabelled, 'annotations', MARK_ANNOTATIONS), ...rest }
  const { stringData, data = {} } = rest
  if (!isSecret(object) || !isFields(stringData) || !isFields(data)) return content
  const encoded = Object.entries(stringData).map(([key, text]) => [key, encodeBase64(String(text))])
  return {
    ...content,
    stringData: undefined,
    data: Object.fromEntries([...Object.entries(data), ...encoded]),
  }
}

/** Tools keep whole manifests in annotations under many names, so all of a Secret's are hidden. */
function isSensitive(object: KubeObject, [first, second, third]: readonly PathStep[]): boolean {
  if (isSecret(object))
    return first === 'metadata' ? second !== 'labels' : first !== 'type' && first !== 'immutable'
  return second === 'annotations' && typeof third === 'string' && third.includes('last-applied')
}

/** The fields that applying a body would change, without our own marks and without Secret values. */
export function shownFields(body: KubeObject, observed?: KubeObject): FieldChange[] {
  const present = observed ? contentOf(observed) : { metadata: {} }
  return diffFields(present, contentOf(body), observed?.metadata.managedFields).map(
    ({ path, before, after }) => {
      const hidden = [body, observed].some(isFromSecret) || isSensitive(body, path)
      return {
        path: renderPath(path),
        ...(before !== undefined && { before: hidden ? HIDDEN : before }),
        ...(after !== undefined && { after: hidden ? HIDDEN : after }),
        ...(hidden && { hidden }),
      }
    },
  )
}
