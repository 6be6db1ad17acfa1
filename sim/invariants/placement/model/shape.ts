import * as E from 'fp-ts/lib/Either.js'
import { isFields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { jsonPatch } from '../../../../core/objects/json/json-patch.js'
import { omit } from '../../../../core/objects/json/omit.js'
import { groupKind, identityOf, type KubeObject, type Labels } from '../../../../core/objects/object.js'
import { mayBeCleaned } from './cleaning.js'
import {
  autoscalerOf,
  capOf,
  countsOf,
  isAutoscaler,
  isWorkload,
  plansOf,
  shareIn,
  totalOf,
} from './ledger.js'
import { annotationOf, OUR_GROUP } from './marks.js'
import { suspends } from './membership.js'
import { mergedOn } from './merging.js'
import { type Path, pathOfPointer, valueUnder, withValue } from './paths.js'
import { withRepeats } from './repeats.js'
import { conditionOf, divides, isTarget, matches, type Placement, preferenceOf } from './placement.js'

export interface Member {
  readonly name: string
  readonly labels: Labels
}

/** One object as one member should have it. */
type Shape =
  | {
      readonly is: 'copied'
      readonly content: KubeObject
      /** Fields that are the member's own, whatever `content` has there. */
      readonly ownPaths: readonly Path[]
    }
  /** An override or the schedule fails, so its copy stays as it is. */
  | { readonly is: 'failed' }
  | { readonly is: 'withdrawn' }
  /** A user's scheduling adapter decides, or the member is offered a share that it has been refusing. */
  | { readonly is: 'open' }

export const REPLICAS: Path = ['spec', 'replicas']

const frameOf = (object: KubeObject): unknown => [
  [object.apiVersion, object.kind, object.status],
  omit(object.metadata, ['labels', 'annotations']),
]

const isTextMap = (map: unknown = {}): boolean =>
  isFields(map) && Object.values(map).every((value) => typeof value === 'string')

const isCleanedAway = (object: KubeObject, path: Path): boolean =>
  valueUnder(object, path) === undefined && mayBeCleaned(object, path)

export function overridden(
  { spec }: Placement,
  member: Member,
  resource: KubeObject,
): KubeObject | undefined {
  const fits = (object: unknown): object is KubeObject =>
    isFields(valueAt(object, 'metadata')) &&
    jsonEqual(frameOf(object as KubeObject), frameOf(resource)) &&
    ['labels', 'annotations'].every((key) => isTextMap(valueAt(object, 'metadata', key)))
  let object = resource
  for (const { clusterSelector, target, patch = [], merge } of spec.overrides ?? []) {
    if (!isTarget(target, resource) || !matches(clusterSelector, member.labels)) continue
    const patched = jsonPatch(
      object,
      patch.filter(({ op, path }) => op !== 'remove' || !isCleanedAway(object, pathOfPointer(path))),
    )
    if (E.isLeft(patched) || !fits(patched.right)) return undefined
    const merged = merge ? mergedOn(member.name, member.labels, patched.right, merge) : patched.right
    if (!fits(merged)) return undefined
    object = merged
  }
  const kept = ['unwrapped-from', 'dependency'].filter(
    (key) => annotationOf(object, key) !== annotationOf(resource, key),
  )
  const restore = (each: unknown, key: string): unknown =>
    withValue(each, ['metadata', 'annotations', `${OUR_GROUP}/${key}`], annotationOf(resource, key))
  return kept.reduce(restore, object) as KubeObject
}

export const ignoredPathsOf = ({ spec }: Placement, object: KubeObject): Path[] =>
  (spec.ignoreFields ?? []).flatMap(({ target, paths }) =>
    isTarget(target, object) ? paths.map(pathOfPointer) : [],
  )

/** A revision on its way to the selected members. */
export interface Rollout {
  readonly placement: Placement
  readonly members: readonly Member[]
  readonly resources: ReadonlyMap<string, KubeObject>
  /** Each object as the revision has it that the stored plan is about. */
  readonly planned: ReadonlyMap<string, KubeObject>
  readonly cordoned: ReadonlySet<string>
  /** Whether the status shows a user's scheduling adapter at work. */
  readonly hasOwnAdapters: boolean
}

/** Whether the schedule sets the object's counts. */
export const isDivided = ({ placement, resources }: Rollout, resource: KubeObject): boolean =>
  divides(placement) &&
  (isAutoscaler(resource) || (isWorkload(resource) && !autoscalerOf(resource, resources.values())))

/** Whether a workload's replicas must all leave the members that run them. */
function isStranded({ placement, members, cordoned }: Rollout, resource: KubeObject): boolean {
  const shares = plansOf(placement).get(identityOf(resource))?.shares
  const holders = members.filter(({ name }) => shareIn(shares, name) > 0)
  const mustLeave = ({ name, labels }: Member): boolean => {
    const preference = preferenceOf(placement, name)
    return !suspends(placement, labels) && (preference ? preference.maxReplicas === 0 : !cordoned.has(name))
  }
  return isWorkload(resource) && holders.length > 0 && holders.every(mustLeave)
}

/** Whether the preferences give none of an object's replicas to any selected member. */
export function fitsNowhere(rollout: Rollout, resource: KubeObject): boolean {
  const { placement, members } = rollout
  if (!isDivided(rollout, resource) || totalOf(resource) <= 0 || members.length === 0) return false
  const plan = plansOf(placement).get(identityOf(resource))
  // No plan may stop a workload everywhere, as an autoscaler would that no member may have.
  const needsTaker = isAutoscaler(resource) || isStranded(rollout, resource)
  const isEligible = ({ name, labels }: Member): boolean => {
    const { weight = 0, minReplicas = 0, maxReplicas = Infinity } = preferenceOf(placement, name) ?? {}
    const isFrozen = isWorkload(resource) && weight === 0 && suspends(placement, labels)
    const staysEmpty = shareIn(plan?.shares, name) === 0 && (rollout.cordoned.has(name) || isFrozen)
    return maxReplicas > 0 && weight + minReplicas > 0 && !(needsTaker && staysEmpty)
  }
  const isRunning = ({ name }: Member): boolean => {
    const preference = preferenceOf(placement, name)
    return !!preference && preference.maxReplicas !== 0 && shareIn(plan?.shares, name) > 0
  }
  // A member of weight 0 keeps what it runs. With `rebalance` the rules leave that open while nobody can take over.
  const isStuck = !!placement.status?.scheduling?.outages || !!plan?.refusing.size
  const isKept =
    members.some(isRunning) &&
    (!placement.spec.replicas?.rebalance ||
      (isStuck && conditionOf(placement, 'Scheduled')?.reason !== 'SchedulingFailed'))
  return !members.some(isEligible) && !isKept
}

function scheduled(rollout: Rollout, member: Member, resource: KubeObject, object: KubeObject): Shape {
  const { placement, resources } = rollout
  const plan = plansOf(placement).get(identityOf(resource))
  const copied = (content: unknown, ...ownPaths: Path[]): Shape => ({
    is: 'copied',
    content: content as KubeObject,
    ownPaths,
  })
  if (fitsNowhere(rollout, resource)) return { is: 'failed' }
  if (plan ? !plan.shares : rollout.hasOwnAdapters && conditionOf(placement, 'Scheduled')?.status === 'False')
    return { is: 'open' }
  if (isDivided(rollout, resource)) {
    // Only the plan for the oldest revision's counts is stored.
    if (!jsonEqual(countsOf(resource), countsOf(rollout.planned.get(identityOf(resource)) ?? resource)))
      return isWorkload(resource) ? copied(object, REPLICAS) : { is: 'open' }
    // Replicas keep running where they are until the members that are to run them have accepted them.
    if (plan?.refusing.size)
      return isWorkload(resource) && !plan.refusing.has(member.name)
        ? copied(object, REPLICAS)
        : { is: 'open' }
    const share = shareIn(plan?.shares, member.name)
    if (isWorkload(resource))
      return copied(withValue(object, REPLICAS, share + shareIn(plan?.overflow, member.name)))
    const spec = {
      ...(object.spec as object),
      minReplicas: shareIn(plan?.minima, member.name),
      maxReplicas: share,
    }
    return share === 0 ? { is: 'withdrawn' } : copied({ ...object, spec })
  }
  if (!isWorkload(resource)) return copied(object)
  const autoscaler = autoscalerOf(resource, resources.values())
  if (!autoscaler) {
    if (placement.spec.replicas?.mode === 'Member') return copied(object, REPLICAS)
    const cap = rollout.cordoned.has(member.name) ? capOf(placement, resource, member.name) : Infinity
    return copied(cap < totalOf(object) ? withValue(object, REPLICAS, cap) : object)
  }
  const { is } = shapeOf(rollout, member, autoscaler)
  if (is === 'withdrawn') return copied(withValue(object, REPLICAS, 0))
  return is === 'copied' ? copied(object, REPLICAS) : { is }
}

export function shapeOf(rollout: Rollout, member: Member, resource: KubeObject): Shape {
  const object = overridden(rollout.placement, member, resource)
  const shape: Shape = object ? scheduled(rollout, member, resource, object) : { is: 'failed' }
  if (shape.is !== 'copied') return shape
  const ignored = ignoredPathsOf(rollout.placement, resource).flatMap((path) => withRepeats(resource, path))
  const content =
    groupKind(resource) === 'batch/Job'
      ? (withValue(shape.content, ['spec', 'ttlSecondsAfterFinished'], undefined) as KubeObject)
      : shape.content
  return { ...shape, content, ownPaths: [...shape.ownPaths, ...ignored] }
}
