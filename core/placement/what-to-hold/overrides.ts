import * as E from 'fp-ts/lib/Either.js'
import { pipe } from 'fp-ts/lib/function.js'
import { isFields, valueAt } from '../../objects/json/fields.js'
import { jsonPatch } from '../../objects/json/json-patch.js'
import { describeRef, groupOf, type KubeObject } from '../../objects/object.js'
import { machineryPointers } from '../../snapshots/clean.js'
import { withProvenanceOf } from '../../snapshots/provenance.js'
import { filledIn, type Named } from '../api/placeholders.js'
import type { MemberProblem } from '../api/problems.js'
import type { Override } from '../api/spec.js'
import { merged } from './merge/merged.js'

/** An override, and its position in the spec. */
export type NumberedOverride = readonly [number, Override]

export const targets = (
  { target }: Pick<Override, 'target'>,
  { apiVersion, kind, metadata }: KubeObject,
): boolean =>
  target.kind === kind &&
  groupOf(target.apiVersion ?? apiVersion) === groupOf(apiVersion) &&
  (target.name ?? metadata.name) === metadata.name &&
  (target.namespace ?? metadata.namespace) === metadata.namespace

const isTextMap = (map: unknown): boolean =>
  map === undefined || (isFields(map) && Object.values(map).every((value) => typeof value === 'string'))

/** Keeping a patch to labels, annotations and content keeps it inside the placement's namespace. */
export function objectionTo(patched: unknown, original: KubeObject): string | undefined {
  const metadata = valueAt(patched, 'metadata')
  if (!isFields(patched) || !isFields(metadata)) return 'it leaves no object'
  const { labels, annotations, name, namespace, ...others } = metadata
  const fixed = [
    ['apiVersion', patched.apiVersion, original.apiVersion],
    ['kind', patched.kind, original.kind],
    ['status', patched.status, undefined],
    ['metadata.name', name, original.metadata.name],
    ['metadata.namespace', namespace, original.metadata.namespace],
    ...Object.entries(others).map(([key, value]) => [
      `metadata.${key}`,
      value,
      valueAt(original.metadata, key),
    ]),
  ]
  const changed = fixed.find(([, after, before]) => after !== before)
  if (changed) return `it changes ${String(changed[0])}`
  return isTextMap(labels) && isTextMap(annotations)
    ? undefined
    : 'labels and annotations must be maps of strings'
}

type Patch = NonNullable<Override['patch']>

/** To remove what cleaning has removed already, such as a claim's default class, is no mistake. */
function toleratingCleaning(patch: Patch, object: KubeObject): Patch {
  const cleaned = machineryPointers(object)
  return patch.flatMap((step) =>
    step.op === 'remove' && cleaned.includes(step.path)
      ? [{ op: 'add', path: step.path, value: null }, step]
      : [step],
  )
}

/** The object after one override, or why that does not fit. The pointers of `patch` see it before `merge`. */
function changedBy(
  { patch, merge }: Override,
  object: KubeObject,
  member: Named,
): E.Either<string, KubeObject> {
  const guarded = (changed: unknown): E.Either<string, KubeObject> => {
    const objection = objectionTo(changed, object)
    return objection === undefined ? E.right(changed as KubeObject) : E.left(objection)
  }
  const patched = patch ? jsonPatch(object, toleratingCleaning(patch, object)) : E.right(object)
  if (E.isLeft(patched)) return E.left(patched.left.message)
  const checked = guarded(patched.right)
  if (E.isLeft(checked) || !merge) return checked
  return pipe(
    filledIn(merge, member),
    E.flatMap((filled) => merged(checked.right, filled)),
    E.flatMap(guarded),
  )
}

export function overridden(
  resource: KubeObject,
  overrides: readonly NumberedOverride[],
  member: Named,
): E.Either<MemberProblem, KubeObject> {
  let object = resource
  for (const [index, override] of overrides) {
    const changed = changedBy(override, object, member)
    if (E.isLeft(changed)) {
      const message = `spec.overrides[${index}] does not fit ${describeRef(resource)}: ${changed.left}`
      return E.left({ state: 'Failed', reason: 'OverrideFailed', message })
    }
    object = changed.right
  }
  // Secrecy and sharing rest on these annotations, so no override can drop or forge them.
  return E.right(withProvenanceOf(resource, object))
}
