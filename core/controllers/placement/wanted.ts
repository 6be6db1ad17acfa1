import * as E from 'fp-ts/lib/Either.js'
import { jsonPatch } from '../../objects/json/json-patch.js'
import { deepFreeze, isFields, valueAt } from '../../objects/json/fields.js'
import { describeRef, groupOf, identityOf, type KubeObject } from '../../objects/object.js'
import { matchesSelector } from '../../objects/selectors.js'
import type { Member } from '../../objects/fleet.js'
import { type Copy, copyOf } from '../../sync/copy.js'
import type { Owner } from '../../sync/marks.js'
import type { Policy } from './policy.js'
import type { Problem } from './problems.js'
import type { Override } from './spec.js'

/** What one member should hold, by identity. */
export interface Wanted {
  readonly copies: ReadonlyMap<string, Copy>
  /** Objects that are wanted but could not be shaped. Their copies are neither written nor deleted. */
  readonly failures: ReadonlyMap<string, Problem>
  /** Objects of the revision that the schedule keeps from this member. */
  readonly withdrawn?: ReadonlySet<string>
}

export const NOTHING: Wanted = { copies: new Map(), failures: new Map() }

/** An override, and its position in the spec. */
type Numbered = readonly [number, Override]

const targets = ({ target }: Override, { apiVersion, kind, metadata }: KubeObject): boolean =>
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

function overridden(resource: KubeObject, overrides: readonly Numbered[]): E.Either<Problem, KubeObject> {
  let object = resource
  for (const [index, { patch }] of overrides) {
    const patched = jsonPatch(object, patch)
    const objection = E.isLeft(patched) ? patched.left.message : objectionTo(patched.right, resource)
    if (E.isLeft(patched) || objection !== undefined) {
      const message = `spec.overrides[${index}] does not fit ${describeRef(resource)}: ${objection}`
      return E.left({ state: 'Failed', reason: 'OverrideFailed', message })
    }
    object = patched.right as KubeObject
  }
  return E.right(deepFreeze(object))
}

/**
 * What each member should hold of these cleaned resources; undefined for one that is not selected.
 * Members that get the same overrides share the answer, so each distinct copy is shaped and hashed once.
 */
export function shaperOf(
  owner: Owner,
  policy: Policy,
  resources: readonly KubeObject[],
): (member: Member) => Wanted | undefined {
  let plain: readonly Copy[] | undefined
  const shape = (overrides: readonly Numbered[]): Wanted => {
    plain ??= resources.map((resource) => copyOf(resource, owner))
    const copies = new Map(plain.map((copy) => [copy.identity, copy]))
    const failures = new Map<string, Problem>()
    for (const resource of resources) {
      const own = overrides.filter(([, override]) => targets(override, resource))
      if (own.length === 0) continue
      const result = overridden(resource, own)
      const identity = identityOf(resource)
      if (E.isRight(result)) copies.set(identity, copyOf(result.right, owner))
      else if (copies.delete(identity)) failures.set(identity, result.left)
    }
    return { copies, failures }
  }
  const shapes = new Map<string, Wanted>()
  const numbered = [...policy.overrides.entries()]
  return ({ labels }) => {
    if (!matchesSelector(policy.members, labels)) return undefined
    const overrides = numbered.filter(([, { members }]) => matchesSelector(members, labels))
    const key = overrides.map(([index]) => index).join()
    const wanted = shapes.get(key) ?? shape(overrides)
    shapes.set(key, wanted)
    return wanted
  }
}
