import { describeRef, groupKind, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { isWrite } from '../../../../core/programs/wire.js'
import type { BuiltInInvariant, OurWrite } from '../../invariant.js'
import { isWorkload } from '../model/ledger.js'
import { DEFINITION, isContainer, isCopyOf, isKept, kindDefinedBy, markedOwner } from '../model/marks.js'
import { matches, type Placement } from '../model/placement.js'
import type { Chronicle } from '../past/chronicle.js'
import { isKeepAsked } from '../past/keeping.js'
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
  const seenSinceMs = chronicle.sight.sinceMs(chronicle.fleet.hub)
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
        (each.metadata.deletionTimestamp ||
          (chronicle.placements.size === 1 && !isKeepAsked(chronicle, cluster, each, seenSinceMs))),
    )
    .find((resource) => states.every((state) => isDoneWith(state, resource)))
}

/** A pod finds what it names, and a renamed object is never missing. Undefined where the order is free. */
function rankInPass({ before, request }: OurWrite): number | undefined {
  const isData = ['/ConfigMap', '/Secret'].includes(groupKind(request))
  if (!isData && !isWorkload(request)) return undefined
  if (request.verb === 'delete') return isData ? 3 : 2
  return before ? undefined : Number(!isData)
}

/** Namespaces and CRDs are written first, and custom resources are deleted first. */
export const writesInOrder: BuiltInInvariant = placementInvariant('writes-in-order', (chronicle) => {
  /** The Namespaces and CRDs that a member has had, or has been sent. */
  const asked = new Set<string>()
  /** By member and placement, the latest write of its latest pass. */
  const latest = new Map<string, { passMs: number; rank: number; deed: string }>()
  function overtaken(write: OurWrite): string | undefined {
    const { cluster, before, after, request } = write
    const [rank, passMs, object] = [
      rankInPass(write),
      chronicle.actingSinceMs(),
      (before ?? after) as KubeObject,
    ]
    // A request that is held up lands when its pass has gone on without it.
    if (rank === undefined || !markedOwner(object) || passMs < chronicle.fleet.now() - 1_000) return undefined
    const key = `${cluster} ${markedOwner(object)}`
    const [earlier, deed] = [
      latest.get(key),
      `${describeRef(object)} was ${request.verb === 'delete' ? 'deleted' : 'created'}`,
    ]
    latest.set(key, { passMs, rank, deed })
    return earlier?.passMs === passMs && earlier.rank > rank
      ? `in ${cluster}, ${earlier.deed} before ${deed}`
      : undefined
  }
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
    ...onOurWrites('members', (write) => {
      const { cluster, before, after, request } = write
      const disorder = overtaken(write)
      if (disorder) return disorder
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
