import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { mergePatch } from '../../../../core/objects/json/merge-patch.js'
import {
  describeRef,
  groupKind,
  identityOf,
  type KubeObject,
  refOf,
} from '../../../../core/objects/object.js'
import type { ServedKinds } from '../../../../core/programs/wire.js'
import type { Inspection } from '../../invariant.js'
import { unfaithfulPath } from './cleaning.js'
import { isControllersWork } from './contents.js'
import { canHavePods, namedBy } from './dependencies.js'
import { kindsHiddenBy } from './hidden-kinds.js'
import { OUR_GROUP } from './marks.js'
import type { Placement, ResourceSelector } from './placement.js'
import { isNeverCopied, matchesOf, selectionOf } from './selection.js'
import { cameOutOfSecret, located, manifestsIn } from './unwrapping.js'

/** What is unwrapped or depended on, and is not placed. */
interface Lack {
  readonly reason: string
  /** How a message names it. */
  readonly name: string
}

/** All that a placement places, what its selectors match themselves, and what it asks for in vain. */
export interface WideSelection {
  readonly objects: ReadonlyMap<string, KubeObject>
  readonly matched: readonly KubeObject[]
  readonly lacks: readonly Lack[]
}

export const isWide = ({ withContents, unwrap, withDependencies }: ResourceSelector): boolean =>
  !!(withContents || unwrap || withDependencies)

export function everythingIn(namespace: string, fleet: Inspection): KubeObject[] {
  const server = fleet.server(fleet.hub)
  const present = new Set(
    server
      .objects()
      .filter((x) => x.metadata.namespace === namespace)
      .map(groupKind),
  )
  const { kinds } = server.handle({ verb: 'discover', apiVersion: '*', kind: '*' }).body as ServedKinds
  return kinds.flatMap((kind) => (present.delete(groupKind(kind)) ? fleet.list(kind, { namespace }) : []))
}

function contentsOf({ metadata }: KubeObject, fleet: Inspection): KubeObject[] {
  const objects = everythingIn(metadata.name, fleet)
  return objects.filter((object) => !isNeverCopied(object) && !isControllersWork(object, () => objects))
}

const marked = (object: KubeObject, name: string, value: string | null): KubeObject =>
  mergePatch(object, { metadata: { annotations: { [`${OUR_GROUP}/${name}`]: value } } }) as KubeObject

function agree(earlier: KubeObject, manifest: KubeObject): boolean {
  const [left, right] = [earlier, manifest].map((each) => marked(each, 'unwrapped-from', '')) as [
    KubeObject,
    KubeObject,
  ]
  return jsonEqual(left, right) || !unfaithfulPath(left, right)
}

/** Adds what the workloads name to the objects, and gives what they cannot do without and do not get. */
function addDependencies(
  workloads: readonly KubeObject[],
  objects: Map<string, KubeObject>,
  fleet: Inspection,
): Lack[] {
  const needs = workloads
    .flatMap((by) => namedBy(by).map((need) => ({ ...need, by })))
    .filter(({ object }) => !objects.has(identityOf(object)) && !isNeverCopied(object))
  const lacks = new Map<string, Lack>()
  for (const { object, isOptional, by } of needs) {
    const found = fleet.get(refOf(object))
    const isCopied = found && !isNeverCopied(found)
    if (isCopied) objects.set(identityOf(found), marked(found, 'dependency', 'true'))
    if (isOptional || lacks.has(identityOf(object)) || (isCopied && !found.metadata.deletionTimestamp))
      continue
    const reason = !found
      ? 'ObjectMissing'
      : found.metadata.deletionTimestamp
        ? 'ObjectTerminating'
        : 'ObjectNeverCopied'
    // A name that stands in a Secret is one of its values.
    lacks.set(identityOf(object), {
      reason,
      name: cameOutOfSecret(by) ? `a ${object.kind}` : describeRef(object),
    })
  }
  return [...lacks.values()]
}

/** Undefined if some contents are hidden, or a manifest is not valid, is out of reach, or contradicts another object. */
export function wideSelectionOf(placement: Placement, fleet: Inspection): WideSelection | undefined {
  const { resourceSelectors: selectors } = placement.spec
  const plain = selectionOf(placement, fleet)
  const matched = [...plain.values()]
  if (!selectors.some(isWide)) return { objects: plain, matched, lacks: [] }
  const matchesFor = (selector: ResourceSelector): KubeObject[] =>
    matched.filter((x) => matchesOf(placement, x).includes(selector))
  const hasContents = selectors.some((selector) => selector.withContents && matchesFor(selector).length > 0)
  const hidden = hasContents ? kindsHiddenBy(fleet, fleet.hub) : []
  if (placement.status?.kinds?.some((kind) => hidden.includes(groupKind(kind)))) return undefined
  const wrappers = selectors.flatMap((selector) => (selector.unwrap ? matchesFor(selector) : []))
  const isSpared = (object: KubeObject): boolean =>
    wrappers.some((wrapper) => identityOf(wrapper) === identityOf(object)) &&
    !matchesOf(placement, object).some(({ name, unwrap }) => name && !unwrap)
  const objects = new Map([...plain].filter(([, object]) => !isSpared(object)))
  if (!wrappers.every(manifestsIn)) return undefined
  const home = placement.metadata.namespace
  const manifests = wrappers.flatMap((wrapper) => manifestsIn(wrapper) ?? [])
  const unwrapped = (wrapper: KubeObject): KubeObject[] =>
    (manifestsIn(wrapper) ?? []).map((manifest) => located(manifest, wrapper, manifests, home, fleet))
  const lacks: Lack[] = []
  for (const object of wrappers.flatMap(unwrapped)) {
    const earlier = objects.get(identityOf(object))
    if ((home && object.metadata.namespace !== home) || (earlier && !agree(earlier, object))) return undefined
    if (isNeverCopied(object)) lacks.push({ reason: 'ObjectNeverCopied', name: describeRef(object) })
    else if (!earlier) objects.set(identityOf(object), object)
  }
  const broughtBy = (selector: ResourceSelector): KubeObject[] =>
    matchesFor(selector).flatMap((x) =>
      selector.unwrap ? unwrapped(x) : selector.withContents ? contentsOf(x, fleet) : x,
    )
  for (const object of selectors.filter(({ withContents }) => withContents).flatMap(broughtBy))
    if (!objects.has(identityOf(object)) && !isSpared(object)) objects.set(identityOf(object), object)
  const needing = selectors.filter(({ withDependencies }) => withDependencies)
  const workloads = needing.flatMap(broughtBy).flatMap((object) => objects.get(identityOf(object)) ?? [])
  lacks.push(...addDependencies(workloads, objects, fleet))
  for (const { kind } of needing.filter((x) => !x.unwrap && !x.withContents && !canHavePods(x)))
    lacks.push({ reason: 'DependenciesUnused', name: kind })
  return { objects, matched, lacks }
}
