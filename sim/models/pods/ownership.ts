import * as E from 'fp-ts/lib/Either.js'
import { canonicalJson } from '../../../core/objects/json/canonical-json.js'
import { compareText } from '../../../core/objects/json/fields.js'
import type { LabelSelector } from '../../../core/kinds/index.js'
import type { TypedKind } from '../../../core/objects/typed/typed-kind.js'
import type { KubeObject, OwnerReference } from '../../../core/objects/object.js'
import { compileLabelSelector, formatSelector } from '../../../core/objects/selectors.js'
import { sha256 } from '../../../core/objects/text/sha256.js'
import { get, list, patch, create } from '../../../core/programs/client.js'
import { controllerOf, ownedBy } from '../../../core/programs/lifecycle/ownership.js'
import { follow, type Program, attempt, fail } from '../../../core/programs/program.js'
import { isTerminating, type PodTemplate } from './pod.js'
import { writeStatus } from './writes.js'

export type PodOwnerSpec = {
  readonly selector: LabelSelector
  readonly template: PodTemplate
  readonly minReadySeconds?: number
}

export type WorkloadSpec = PodOwnerSpec & { readonly replicas: number }

export interface Workload extends KubeObject {
  readonly spec: PodOwnerSpec
  readonly status?: { readonly conditions?: unknown; readonly collisionCount?: number }
}

export const oldestFirst = ({ metadata: left }: KubeObject, { metadata: right }: KubeObject): number =>
  compareText(left.creationTimestamp ?? '', right.creationTimestamp ?? '') ||
  compareText(left.name, right.name)

/** As long as Kubernetes' own hash, but not equal to it: that one digests Go's memory layout. */
export const templateHash = (template: PodTemplate, collisionCount = 0): string =>
  sha256(`${collisionCount}${canonicalJson(template)}`).slice(0, 10)

/** Creates a dependent that is named by `templateHash`. If another holds the name, the next hash differs. */
export function* createHashed<A extends KubeObject>(
  owner: Workload,
  wanted: A,
  isAlike: (holder: A) => boolean,
): Program<A> {
  const { metadata, status } = owner
  const created = yield* attempt(create(ownedBy(owner, wanted)))
  if (E.isRight(created)) return created.right
  const holder = created.left._tag === 'Conflict' ? yield* get<A>(wanted, { live: true }) : undefined
  if (holder && !(controllerOf(holder)?.uid === metadata.uid && isAlike(holder))) {
    yield* writeStatus(owner, { ...status, collisionCount: (status?.collisionCount ?? 0) + 1 })
  }
  return yield* fail(created.left)
}

export function selectorText({ spec }: Workload): string | undefined {
  const selector = compileLabelSelector(spec.selector)
  return E.isRight(selector) ? formatSelector(selector.right) : undefined
}

export function setOwners<A extends KubeObject>(
  object: A,
  ownerReferences?: readonly OwnerReference[],
): Program<A> {
  return patch<A>(object, { metadata: { resourceVersion: object.metadata.resourceVersion, ownerReferences } })
}

export const otherOwners = (object: KubeObject, owner: KubeObject): readonly OwnerReference[] =>
  (object.metadata.ownerReferences ?? []).filter(({ uid }) => uid !== owner.metadata.uid)

/** A cache may still show an owner whose deletion made these very orphans. */
function* mayAdopt(owner: KubeObject): Program<boolean> {
  const current = yield* get(owner, { live: true })
  return current !== undefined && current.metadata.uid === owner.metadata.uid && !isTerminating(current)
}

/** The owner's dependents, after it has adopted the orphans that it selects and released what it does not. */
export function* claim<A extends KubeObject>(
  owner: Workload,
  kind: TypedKind<A>,
  { live, belongs }: { readonly live?: boolean; readonly belongs?: (object: A) => boolean } = {},
): Program<A[]> {
  const { namespace, uid } = owner.metadata
  const labelSelector = selectorText(owner)
  if (labelSelector === undefined) return []
  yield* follow({ ...kind, namespace, labelSelector })
  const matching = yield* list(kind, { namespace, labelSelector, live })
  const selected = belongs ? matching.filter(belongs) : matching
  const ours = selected.filter((each) => controllerOf(each)?.uid === uid)
  if (isTerminating(owner)) return ours

  const kept = new Set(ours.map(({ metadata }) => metadata.uid))
  for (const each of live ? [] : yield* list(kind, { namespace, ownerUid: uid })) {
    if (!kept.has(each.metadata.uid) && controllerOf(each)?.uid === uid)
      yield* setOwners(each, otherOwners(each, owner))
  }
  const orphans = selected.filter((each) => !controllerOf(each) && !isTerminating(each))
  if (orphans.length === 0 || !(yield* mayAdopt(owner))) return ours
  for (const each of orphans) ours.push(yield* setOwners(each, ownedBy(owner, each).metadata.ownerReferences))
  return ours
}
