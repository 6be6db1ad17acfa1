import { describeRef, groupKind, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { isWrite } from '../../../../core/programs/wire.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { DEFINITION, isContainer, isCopyOf, isKept, kindDefinedBy, markedOwner } from '../model/marks.js'
import { matches, type Placement } from '../model/placement.js'
import type { Chronicle } from '../past/chronicle.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'
import { isOutdated } from './deletes.js'

/** Whether the revision that the member is to run has the object. */
const hasInRevision = (
  chronicle: Chronicle,
  placement: Placement,
  member: string,
  object: KubeObject,
): boolean => !!chronicle.revisionGiven(placement, member)?.content()?.resources.has(identityOf(object))

/** A Namespace or CRD of the copy's revision that the member lacks, and that was never asked of it. */
function skippedContainer(
  chronicle: Chronicle,
  cluster: string,
  copy: KubeObject,
  asked: ReadonlySet<string>,
): KubeObject | undefined {
  const states = chronicle.statesOf(markedOwner(copy) ?? '')
  const [placement] = states
  if (!placement || isContainer(copy) || chronicle.placements.size > 1) return undefined
  const revision = chronicle.revisionGiven(placement, cluster)
  if (chronicle.withOverridesOf(placement, revision).spec.overrides) return undefined
  return revision
    ?.content()
    ?.containers.find(
      (container) =>
        !asked.has(`${cluster} ${identityOf(container)}`) &&
        states.every((state) => state && hasInRevision(chronicle, state, cluster, container)) &&
        !chronicle.fleet.get(container, { cluster }),
    )
}

/** A custom resource that the copy's placement is certainly done with, and that is still there. */
function lingeringResource(chronicle: Chronicle, cluster: string, copy: KubeObject): KubeObject | undefined {
  const customKinds = new Set(chronicle.fleet.list(DEFINITION, { cluster }).map(kindDefinedBy))
  if (customKinds.size === 0 || customKinds.has(groupKind(copy)) || isOutdated(chronicle, cluster, copy))
    return undefined
  const states = chronicle.statesOf(markedOwner(copy) ?? '')
  const labelStates = chronicle.past.labelStates(cluster, chronicle.actingSinceMs())
  const isDoneWith = (placement: Placement | undefined, resource: KubeObject): boolean =>
    !!placement &&
    isCopyOf(placement, resource) &&
    (!!placement.metadata.deletionTimestamp ||
      labelStates.every((labels) => !matches(placement.spec.clusterSelector, labels)) ||
      (!!resource.metadata.deletionTimestamp && !hasInRevision(chronicle, placement, cluster, resource)))
  return chronicle
    .copiesIn(cluster)
    .filter(
      (each) =>
        customKinds.has(groupKind(each)) &&
        !isKept(each) &&
        (each.metadata.deletionTimestamp || chronicle.placements.size === 1),
    )
    .find((resource) => states.every((state) => isDoneWith(state, resource)))
}

/** Namespaces and CRDs are written first, and custom resources are deleted first. */
export const writesInOrder: BuiltInInvariant = placementInvariant('writes-in-order', (chronicle) => {
  /** The Namespaces and CRDs that a member has had, or has been sent. */
  const asked = new Set<string>()
  return {
    observe(happening) {
      if (happening.type !== 'request' || !isWrite(happening.request) || !isContainer(happening.request))
        return
      const {
        apiVersion,
        kind,
        name = '',
      } = happening.request as { apiVersion: string; kind: string; name?: string }
      asked.add(`${happening.cluster} ${identityOf({ apiVersion, kind, name })}`)
    },
    ...onOurWrites('members', ({ cluster, before, after, request }) => {
      if (after && !before && markedOwner(after) !== undefined) {
        const skipped = skippedContainer(chronicle, cluster, after, asked)
        return skipped && `${describeRef(after)} was created in ${cluster} before ${describeRef(skipped)}`
      }
      if (!before || request.verb !== 'delete' || markedOwner(before) === undefined) return undefined
      const lingering = lingeringResource(chronicle, cluster, before)
      return (
        lingering &&
        `${describeRef(before)} was deleted from ${cluster} before ${describeRef(lingering)} had gone`
      )
    }),
  }
})
