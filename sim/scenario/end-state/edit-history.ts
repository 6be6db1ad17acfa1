import { isFields, itemsAt, valueAt } from '../../../core/objects/json/fields.js'
import { omitFromMap } from '../../../core/objects/json/omit.js'
import { groupKind, type KubeObject } from '../../../core/objects/object.js'

const SERIAL = /(generation|revision|revision-history|resource-?version)$/i
const COUNTER =
  /(restart|collision|reconcile|reconciliation|retry|update|change|edit|sync|attempt)(s|-?count(er)?)$|retries$/i

/** `observedGeneration` stays, since whether it has caught up is compared. */
const countsEdits = (key: string, value: unknown): boolean =>
  key !== 'observedGeneration' &&
  (SERIAL.test(key) || COUNTER.test(key)) &&
  (typeof value === 'number' || (typeof value === 'string' && /^\d[\d,]*$/.test(value)))

function uncounted(value: unknown): unknown {
  if (typeof value === 'string') return value.replace(/\b(generation|revision) \d+/gi, '$1 N')
  if (Array.isArray(value)) return value.map(uncounted)
  if (!isFields(value)) return value
  const kept = Object.entries(value).filter(([key, each]) => !countsEdits(key, each))
  return Object.fromEntries(kept.map(([key, each]) => [key, uncounted(each)]))
}

function withoutCounters(object: KubeObject): KubeObject {
  const metadata = (['labels', 'annotations'] as const).reduce(
    (fields, map) => {
      const counters = Object.entries(object.metadata[map] ?? {}).filter((entry) => countsEdits(...entry))
      return omitFromMap(fields, map, Object.keys(Object.fromEntries(counters)))
    },
    { ...object.metadata } as Readonly<Record<string, unknown>>,
  )
  return { ...object, metadata, status: uncounted(object.status) } as unknown as KubeObject
}

/** Whether a StatefulSet has kept the claim of a replica that it no longer runs, as it does by default. */
function isKeptBy(set: KubeObject, claim: unknown): boolean {
  const [, stem, ordinal] = /^(.*)-(\d+)$/.exec(String(valueAt(claim, 'name'))) ?? []
  const end =
    Number(valueAt(set, 'spec', 'ordinals', 'start') ?? 0) + Number(valueAt(set, 'spec', 'replicas'))
  return (
    set.metadata.namespace === valueAt(claim, 'namespace') &&
    Number(ordinal) >= end &&
    itemsAt(set.spec, 'volumeClaimTemplates').some(
      (template) => `${String(valueAt(template, 'metadata', 'name'))}-${set.metadata.name}` === stem,
    )
  )
}

/** One cluster's objects without what only tells how many edits there have been. */
export function withoutEditHistory(objects: readonly KubeObject[]): readonly KubeObject[] {
  const sets = objects.filter((object) => groupKind(object) === 'apps/StatefulSet')
  const claimOf = (object: KubeObject): unknown =>
    groupKind(object) === '/PersistentVolumeClaim'
      ? object.metadata
      : groupKind(object) === '/PersistentVolume' && valueAt(object, 'spec', 'claimRef')
  return objects.filter((object) => !sets.some((set) => isKeptBy(set, claimOf(object)))).map(withoutCounters)
}
