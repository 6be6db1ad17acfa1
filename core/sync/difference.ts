import { extended, type Fields, isFields, jsonEqual, own, valueAt } from '../objects/json/fields.js'
import { stringifyJson } from '../objects/json/json-text.js'
import type { KubeObject, ManagedFieldsEntry } from '../objects/object.js'
import { encodeBase64 } from '../objects/text/base64.js'
import { sha256 } from '../objects/text/sha256.js'
import { isSecret } from '../snapshots/format.js'
import { type Copy, tailor } from './copy.js'
import { ourEntries } from './our-entries.js'
import { DIGEST_ANNOTATION, isBeingAdopted, OWNER_ANNOTATION, OWNER_LABEL, UID_ANNOTATION } from './marks.js'
import { awaitsResumption } from './loose-count.js'
import { type Loss, ownsEveryField, unownedPaths } from './fields/ownership.js'
import { describePath, type FieldPath, hasChildren } from './fields/steps.js'
import { holdsValues, unheldPaths } from './fields/values.js'

/** Splits off what managers never own, and a Secret's `stringData`, which is stored as `data`. */
function comparableParts(content: KubeObject): { fields: Fields; stringData: Fields } {
  const { apiVersion, kind, metadata, ...rest } = content
  const { labels, annotations } = metadata
  const filled = (map: object | undefined): unknown => (map && Object.keys(map).length > 0 ? map : undefined)
  const fields = extended(rest, { metadata: { labels: filled(labels), annotations: filled(annotations) } })
  const { stringData, data } = rest
  if (!isSecret({ apiVersion, kind }) || !isFields(stringData)) return { fields, stringData: {} }
  const kept = Object.entries(isFields(data) ? data : {}).filter(([key]) => !Object.hasOwn(stringData, key))
  return { fields: { ...fields, stringData: undefined, data: filled(Object.fromEntries(kept)) }, stringData }
}

/** No edit takes anything from whoever applied `stringData`, so the values must tell. */
function keepsStringData(stringData: Fields, observed: KubeObject, others?: readonly Fields[]): boolean {
  return Object.entries(stringData).every(([key, text]) => {
    if (typeof text !== 'string' || valueAt(observed, 'stringData', key) === text) return true
    const stored = valueAt(observed, 'data', key)
    if (stored === undefined) return false
    const edited =
      others?.some((fields) => ['f:data', 'f:stringData'].some((map) => valueAt(fields, map, `f:${key}`))) ??
      true
    return !edited || stored === encodeBase64(text)
  })
}

/** Nor does an apply of `stringData` take anything from whoever applied `data`. These are the keys that one has changed. */
function keysOverwritten({ data }: Fields, observed: KubeObject, others: readonly Fields[]): string[] {
  if (observed.kind !== 'Secret' || !isFields(data)) return []
  return Object.keys(data).filter(
    (key) =>
      others.some((fields) => valueAt(fields, 'f:stringData', `f:${key}`)) &&
      valueAt(observed, 'data', key) !== data[key],
  )
}

/**
 * The keys of a Secret that have other values than the wanted ones. Where `hasDrifted` sees no edit, either a
 * webhook has changed them, or somebody has applied `stringData` and then dropped it, which leaves no trace.
 */
export function changedSecretKeys(copy: Copy, observed: KubeObject): string[] {
  if (!isSecret(observed)) return []
  const { fields, stringData } = comparableParts(tailor(copy, observed).content)
  const texts = Object.entries(stringData).map(
    ([key, text]) => [key, typeof text === 'string' && encodeBase64(text)] as const,
  )
  return [...Object.entries(isFields(fields.data) ? fields.data : {}), ...texts].flatMap(([key, value]) =>
    typeof value === 'string' && valueAt(observed, 'data', key) !== value ? key : [],
  )
}

/** Whether a copy that was made from this content has been edited since. */
export function hasDrifted(copy: Copy, observed: KubeObject): boolean {
  const { content, blends } = tailor(copy, observed)
  const { fields, stringData } = comparableParts(content)
  const entries = observed.metadata.managedFields ?? []
  const ours = ourEntries(entries)
  if (ours.length === 0) return !holdsValues(observed, fields) || !keepsStringData(stringData, observed)
  return !ours.some((entry) => {
    const others = entries.filter((other) => other !== entry).map(({ fieldsV1 }) => fieldsV1 ?? {})
    return (
      ownsEveryField(entry.fieldsV1 ?? {}, others, fields, observed, blends) &&
      keepsStringData(stringData, observed, others) &&
      keysOverwritten(fields, observed, others).length === 0
    )
  })
}

/** A wanted field that an edit took or removed. */
interface LostField {
  /** Such as `spec.template.spec.containers[name=c].image`. It holds no Secret's value. */
  readonly path: string
  /** Who holds it now. Nobody holds a field that was removed. */
  readonly manager?: string
  /** What stays the same however it was taken: a list item by the hub's key, or a Secret's key in `data`. */
  readonly item?: string
}

/** A loss inside a value that somebody holds whole is the loss of that value. */
function lossAt({ path, itemStep }: Loss, others: readonly ManagedFieldsEntry[]): LostField {
  const item = itemStep !== undefined && { item: describePath(path.with(-1, itemStep)) }
  for (let length = 1; length <= path.length; length++) {
    const place = path.slice(0, length)
    const holders = others.filter(({ fieldsV1 }) => valueAt(fieldsV1, ...place))
    const manager = holders.at(-1)?.manager
    const isWhole = !holders.some(({ fieldsV1 }) => hasChildren(valueAt(fieldsV1, ...place)))
    if (manager !== undefined && (length === path.length || isWhole))
      return { path: describePath(place), manager, ...(length === path.length && item) }
  }
  return { path: describePath(path), ...item }
}

/** Our marks that are missing, or that somebody has changed. A digest that we wrote is only out of date. */
function lostMarks({ body, content }: Copy, observed: KubeObject, ours: Fields | undefined): FieldPath[] {
  return (['labels', 'annotations'] as const).flatMap((map) =>
    Object.entries(body.metadata[map] ?? {}).flatMap(([key, value]) => {
      const path = ['f:metadata', `f:${map}`, `f:${key}`]
      const present = own(observed.metadata[map], key)
      const isKept = present === value || (present !== undefined && valueAt(ours, ...path))
      return isKept || own(content.metadata[map], key) === value ? [] : [path]
    }),
  )
}

/**
 * What edits have taken from a copy, marks included. Of a copy that was made from other content, the
 * fields that are new to it are listed too. Without our entry in `managedFields`, a set to which the member has
 * added looks edited, so given the copy as it was `repaired`, what that left as it was is not listed.
 */
export function lostFields(copy: Copy, observed: KubeObject, repaired?: KubeObject): readonly LostField[] {
  const { content, blends } = tailor(copy, observed)
  const { fields, stringData } = comparableParts(content)
  const entries = observed.metadata.managedFields ?? []
  const [ours] = ourEntries(entries)
  const others = entries.filter((entry) => entry !== ours)
  const sets = others.map(({ fieldsV1 }) => fieldsV1 ?? {})
  const isUntouched = (path: FieldPath): boolean => {
    const keys = path.map((step) => step.slice(2))
    return !!repaired && jsonEqual(valueAt(observed, ...keys), valueAt(repaired, ...keys))
  }
  const paths = [
    ...(ours ? [] : unheldPaths(observed, fields).filter((path) => !isUntouched(path))),
    ...Object.entries(stringData).flatMap(([key, text]) =>
      keepsStringData({ [key]: text }, observed, ours && sets) ? [] : [['f:data', `f:${key}`]],
    ),

    ...lostMarks(copy, observed, ours?.fieldsV1),
  ]
  const unowned = ours ? unownedPaths(ours.fieldsV1 ?? {}, sets, fields, observed, blends) : []
  const losses = [...unowned, ...paths.map((path) => ({ path }))].map((loss) => lossAt(loss, others))
  const overwritten = keysOverwritten(fields, observed, sets).map((key) => ({
    ...lossAt({ path: ['f:stringData', `f:${key}`] }, others),
    item: describePath(['f:data', `f:${key}`]),
  }))
  const traced = [...new Map([...losses, ...overwritten].map((loss) => [loss.path, loss])).values()]
  if (traced.length > 0) return traced
  return changedSecretKeys(copy, observed)
    .map((key) => ['f:data', `f:${key}`])
    .filter((path) => !isUntouched(path))
    .map((path) => lossAt({ path }, others))
}

/**
 * Changes when a copy is edited or replaced, but not when its status or other people's fields do. It
 * recognises what a webhook made of our write, however busy the object is.
 */
export function editFingerprint(object: KubeObject): string {
  const { metadata, status, ...content } = object
  const { uid, labels, annotations, managedFields = [] } = metadata
  const ours = ourEntries(managedFields).map(({ fieldsV1 }) => fieldsV1)
  const marks = [
    own(labels, OWNER_LABEL),
    own(annotations, OWNER_ANNOTATION),
    own(annotations, DIGEST_ANNOTATION),
  ]
  // An edit to `data` takes nothing from whoever applied `stringData`.
  const evidence = ours.length > 0 ? [ours, marks, content.data] : [content, labels, annotations]
  return sha256(stringifyJson([uid, evidence]))
}

/** `hasDrifted`, or a stand-in that remembers its answers. */
export type DriftCheck = (copy: Copy, observed: KubeObject) => boolean

/** Whether a copy of ours needs a write: it was made from other content, is half adopted, or has been edited. */
export function isDifferent(copy: Copy, observed: KubeObject, drifted: DriftCheck = hasDrifted): boolean {
  const { annotations, labels } = observed.metadata
  if (own(annotations, DIGEST_ANNOTATION) !== copy.digest || isBeingAdopted(observed)) return true
  if (own(labels, OWNER_LABEL) !== own(copy.body.metadata.labels, OWNER_LABEL)) return true
  if (awaitsResumption(copy.looseReplicas, observed)) return true
  const uid = own(copy.body.metadata.annotations, UID_ANNOTATION)
  return (uid !== undefined && own(annotations, UID_ANNOTATION) !== uid) || drifted(copy, observed)
}
