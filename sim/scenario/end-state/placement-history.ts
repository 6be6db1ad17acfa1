import { ownerNameOf } from '../../../core/placement/api/names.js'
import { type Fields, valueAt } from '../../../core/objects/json/fields.js'
import { omit } from '../../../core/objects/json/omit.js'
import type { KubeObject } from '../../../core/objects/object.js'
import { INDEX_LABEL, OWNER_KEY_LABEL, SUB_INDEX_LABEL } from '../../../core/snapshots/keys.js'
import { OWNER_ANNOTATION } from '../../../core/sync/marks.js'
import { isPlacement } from '../../invariants/placement/model/placement.js'

const SHARED_KINDS = new Set(['Deployment', 'ReplicaSet', 'StatefulSet', 'HorizontalPodAutoscaler'])

const labelOf = (object: KubeObject, key: string): string | undefined => object.metadata.labels?.[key]

function unnumbered(placement: KubeObject): KubeObject {
  const itemsOf = (key: string): readonly unknown[] => {
    const items = valueAt(placement, 'status', key)
    return Array.isArray(items) ? items : []
  }
  const plain = (item: unknown): Fields => {
    const message = valueAt(item, 'message')
    return {
      ...omit(item, ['revision']),
      ...(typeof message === 'string' && { message: message.replace(/(revision) \d+/gi, '$1 N') }),
    }
  }
  const status = {
    ...omit(placement.status, ['revision', 'scheduling']),
    conditions: itemsOf('conditions').map(plain),
    clusters: itemsOf('clusters').map(plain),
  }
  return { ...placement, status }
}

/** Of a placement's revisions, the parts of the latest remain, without its number. */
function latestRevisionsOnly(objects: readonly KubeObject[]): readonly KubeObject[] {
  const ownerKeyOf = (part: KubeObject): string =>
    `${part.metadata.namespace}/${labelOf(part, OWNER_KEY_LABEL)}`
  const latest = new Map<string, number>()
  for (const part of objects.filter((each) => labelOf(each, INDEX_LABEL) !== undefined))
    latest.set(
      ownerKeyOf(part),
      Math.max(latest.get(ownerKeyOf(part)) ?? 0, Number(labelOf(part, INDEX_LABEL))),
    )
  return objects.flatMap((object) => {
    const index = labelOf(object, INDEX_LABEL)
    if (index === undefined) return [object]
    if (Number(index) !== latest.get(ownerKeyOf(object))) return []
    const { apiVersion, kind, metadata } = object
    const name = `${labelOf(object, OWNER_KEY_LABEL)}, latest revision, part ${labelOf(object, SUB_INDEX_LABEL)}`
    const spec = { resources: valueAt(object, 'spec', 'resources') }
    return [{ apiVersion, kind, metadata: { name, namespace: metadata.namespace }, spec }]
  })
}

/** A running replica stays where it is, so shares depend on the past. `replicas-sum` checks their total. */
function withoutShares(objects: readonly KubeObject[], hub: readonly KubeObject[]): readonly KubeObject[] {
  const sharing = new Set<string | undefined>(
    hub
      .filter((each) => isPlacement(each))
      .filter((each) => (valueAt(each, 'spec', 'replicas', 'mode') ?? 'Duplicate') !== 'Duplicate')
      .map(ownerNameOf),
  )
  const isShare = ({ kind, metadata }: KubeObject): boolean =>
    SHARED_KINDS.has(kind) && sharing.has(metadata.annotations?.[OWNER_ANNOTATION])
  const owners = new Set(objects.filter(isShare).map(({ metadata }) => metadata.uid))
  const isOwned = ({ metadata }: KubeObject): boolean =>
    !!metadata.ownerReferences?.some(({ uid }) => owners.has(uid))
  for (const { metadata } of objects.filter(isOwned)) owners.add(metadata.uid)
  return objects
    .filter((object) => !isOwned(object))
    .map((object) => {
      if (!isShare(object)) return object
      const spec = omit(object.spec, ['replicas', 'minReplicas', 'maxReplicas'])
      return { ...object, spec, status: undefined } as KubeObject
    })
}

/** One cluster's objects without what placements owe to their past: a crash can merge two edits into one revision. */
export function withoutPlacementHistory(
  objects: readonly KubeObject[],
  hub: readonly KubeObject[],
): readonly KubeObject[] {
  return withoutShares(latestRevisionsOnly(objects), hub).map((each) =>
    isPlacement(each) ? unnumbered(each) : each,
  )
}
