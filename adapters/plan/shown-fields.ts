import { type Fields, isFields } from '../../core/objects/json/fields.js'
import type { KubeObject, Labels } from '../../core/objects/object.js'
import { encodeBase64 } from '../../core/objects/text/base64.js'
import { isSecret } from '../../core/snapshots/format.js'
import * as marks from '../../core/sync/marks.js'
import { diffFields, type Step } from './field-diff.js'

export const HIDDEN = '(hidden)'

/** One value that would be set, changed or removed. */
export interface FieldChange {
  readonly path: string
  readonly before?: unknown
  readonly after?: unknown
  /** The values are replaced by `(hidden)`. */
  readonly hidden?: true
}

// The digest must not be shown: it would let a reader try guesses at a Secret.
const MARKS = new Set<string>([
  marks.OWNER_LABEL,
  marks.OWNER_ANNOTATION,
  marks.OBJECT_ANNOTATION,
  marks.DIGEST_ANNOTATION,
  marks.UID_ANNOTATION,
])

function unmarked(map: Labels | undefined): Labels | undefined {
  const entries = Object.entries(map ?? {}).filter(([key]) => !MARKS.has(key))
  return entries.length > 0 ? Object.fromEntries(entries) : undefined
}

/** What a user wrote, as a server would store it. */
function contentOf(object: KubeObject): Fields {
  const { apiVersion, kind, metadata, status, ...rest } = object
  const content = {
    metadata: { labels: unmarked(metadata.labels), annotations: unmarked(metadata.annotations) },
    ...rest,
  }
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
function isSensitive(object: KubeObject, [first, second, third]: readonly Step[]): boolean {
  if (isSecret(object))
    return first === 'metadata' ? second !== 'labels' : first !== 'type' && first !== 'immutable'
  return second === 'annotations' && typeof third === 'string' && third.includes('last-applied')
}

const stepText = (step: Step): string =>
  typeof step !== 'string'
    ? `[${step.item}]`
    : /^[\w-]+$/.test(step)
      ? `.${step}`
      : `[${JSON.stringify(step)}]`

/** The fields that applying a body would change, without our own marks and without Secret values. */
export function shownFields(body: KubeObject, observed?: KubeObject): FieldChange[] {
  const present = observed ? contentOf(observed) : { metadata: {} }
  return diffFields(present, contentOf(body), observed?.metadata.managedFields).map(
    ({ path, before, after }) => {
      const hidden = isSensitive(body, path)
      return {
        path: path.map(stepText).join('').replace(/^\./, ''),
        ...(before !== undefined && { before: hidden ? HIDDEN : before }),
        ...(after !== undefined && { after: hidden ? HIDDEN : after }),
        ...(hidden && { hidden }),
      }
    },
  )
}
