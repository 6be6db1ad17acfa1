import * as E from 'fp-ts/lib/Either.js'
import type { InvalidManifest, SnapshotError } from '../../objects/errors/snapshots.js'
import { jsonEqual } from '../../objects/json/fields.js'
import { describeRef, identityOf, type KubeObject, refOf } from '../../objects/object.js'
import { cleanResource } from '../../snapshots/clean.js'
import { isNeverSelected } from '../../snapshots/never-selected.js'
import { isFromSecret, withProvenanceOf } from '../../snapshots/provenance.js'
import type { PlacementSelector } from '../api/selectors.js'
import { mayHavePodTemplate, type PodReference, referencesOf } from './pod-references.js'
import { givenTwice } from './wrapped.js'

/** Something that is asked for and not placed, as the `Matched` condition tells it. */
export interface Mismatch {
  readonly reason: string
  readonly message: string
}

/** What one selector has brought. */
export interface Catch {
  readonly selector: PlacementSelector
  /** The objects that it matches itself. */
  readonly matched: readonly KubeObject[]
  readonly contents: readonly KubeObject[]
  readonly unwrapped: readonly { readonly wrapper: KubeObject; readonly object: KubeObject }[]
}

/** A placement's objects by identity, and what it asks for in vain. */
interface Gathered {
  readonly objects: ReadonlyMap<string, KubeObject>
  readonly mismatches: readonly Mismatch[]
}

type GatherError = InvalidManifest | Extract<SnapshotError, { _tag: 'ResourceOutOfScope' }>

const neverCopied = (what: string): Mismatch => ({
  reason: 'ObjectNeverCopied',
  message: `never copied: ${what}`,
})

const isSameContent = (left: KubeObject, right: KubeObject): boolean =>
  jsonEqual(cleanResource(left), withProvenanceOf(left, cleanResource(right)))

/**
 * Each object once. A manifest comes before a Namespace's contents, and must agree with an object that a
 * selector matches. A wrapper is placed only where another selector names it.
 */
export function gathered(
  catches: readonly Catch[],
  namespace: string | undefined,
): E.Either<GatherError, Gathered> {
  const wrappers = new Set(
    catches.flatMap(({ selector, matched }) => (selector.unwrap ? matched.map(identityOf) : [])),
  )
  const objects = new Map<string, KubeObject>()
  const add = (object: KubeObject, isNamed: boolean): void => {
    const identity = identityOf(object)
    if (!objects.has(identity) && (isNamed || !wrappers.has(identity))) objects.set(identity, object)
  }
  for (const { selector, matched } of catches)
    if (!selector.unwrap) for (const object of matched) add(object, selector.name !== undefined)
  const mismatches: Mismatch[] = []
  for (const { wrapper, object } of catches.flatMap(({ unwrapped }) => unwrapped)) {
    if (namespace && object.metadata.namespace !== namespace)
      return E.left({ _tag: 'ResourceOutOfScope', resource: refOf(object), namespace })
    const other = objects.get(identityOf(object))
    if (other && !isSameContent(other, object)) return E.left(givenTwice(wrapper, object))
    if (isNeverSelected(object))
      mismatches.push(neverCopied(`${describeRef(object)}, in ${describeRef(wrapper)}`))
    else add(object, true)
  }
  for (const { contents } of catches) for (const object of contents) add(object, false)
  return E.right({ objects, mismatches })
}

/** A reference, and the first object that cannot do without it, or else the first that names it. */
export interface Need extends PodReference {
  readonly by: KubeObject
}

/** What the pod templates of the `withDependencies` selectors name, beyond what is gathered already. */
export function needsOf(catches: readonly Catch[], { objects }: Gathered): Need[] {
  const needs = new Map<string, Need>()
  for (const { selector, matched, contents, unwrapped } of catches) {
    if (!selector.withDependencies) continue
    for (const brought of [...matched, ...contents, ...unwrapped.map(({ object }) => object)]) {
      const by = objects.get(identityOf(brought))
      for (const reference of by ? referencesOf(by) : []) {
        const identity = identityOf(reference)
        const { name, namespace, ...kind } = reference
        const isEverywhere = isNeverSelected({ ...kind, metadata: { name, namespace } })
        if (by && !isEverywhere && !objects.has(identity) && needs.get(identity)?.optional !== false)
          needs.set(identity, { ...reference, by })
      }
    }
  }
  return [...needs.values()]
}

/** What is amiss with a dependency, given the hub's object of that name. */
export function mismatchOf({ by, optional, ...reference }: Need, found: KubeObject | undefined): Mismatch[] {
  if (optional) return []
  const what = `${isFromSecret(by) ? `a ${reference.kind}` : describeRef(reference)}, which ${describeRef(by)} needs`
  if (found === undefined) return [{ reason: 'ObjectMissing', message: `not on the hub: ${what}` }]
  if (found.metadata.deletionTimestamp)
    return [{ reason: 'ObjectTerminating', message: `being deleted on the hub: ${what}` }]
  return isNeverSelected(found) ? [neverCopied(what)] : []
}

export const idleSelectors = (selectors: readonly PlacementSelector[]): Mismatch[] =>
  selectors.flatMap((selector, index) => {
    const { withDependencies, withContents, unwrap, kind } = selector
    if (!withDependencies || withContents || unwrap || mayHavePodTemplate(selector)) return []
    const message = `spec.resourceSelectors[${index}] has withDependencies, but ${kind} has no pod template`
    return { reason: 'DependenciesUnused', message }
  })
