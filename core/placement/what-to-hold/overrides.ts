import * as E from 'fp-ts/lib/Either.js'
import { isFields, valueAt } from '../../objects/json/fields.js'
import { jsonPatch } from '../../objects/json/json-patch.js'
import { describeRef, groupOf, type KubeObject } from '../../objects/object.js'
import { machineryPointers } from '../../snapshots/clean.js'
import type { MemberProblem } from '../api/problems.js'
import type { Override } from '../api/spec.js'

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

/** To remove what cleaning has removed already, such as a claim's default class, is no mistake. */
function toleratingCleaning(patch: Override['patch'], object: KubeObject): Override['patch'] {
  const cleaned = machineryPointers(object)
  return patch.flatMap((step) =>
    step.op === 'remove' && cleaned.includes(step.path)
      ? [{ op: 'add', path: step.path, value: null }, step]
      : [step],
  )
}

export function overridden(
  resource: KubeObject,
  overrides: readonly NumberedOverride[],
): E.Either<MemberProblem, KubeObject> {
  let object = resource
  for (const [index, { patch }] of overrides) {
    const patched = jsonPatch(object, toleratingCleaning(patch, object))
    const objection = E.isLeft(patched) ? patched.left.message : objectionTo(patched.right, resource)
    if (E.isLeft(patched) || objection !== undefined) {
      const message = `spec.overrides[${index}] does not fit ${describeRef(resource)}: ${objection}`
      return E.left({ state: 'Failed', reason: 'OverrideFailed', message })
    }
    object = patched.right as KubeObject
  }
  return E.right(object)
}
