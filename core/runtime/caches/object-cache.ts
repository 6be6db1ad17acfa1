import { countBefore } from '../../objects/count-before.js'
import { own } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { MultiMap } from './multi-map.js'
import { byNamespaceAndName, exactLabels, matchesQuery, type Query } from './query.js'

type ValuesOf = (object: KubeObject) => readonly string[]

interface Index {
  readonly valuesOf: ValuesOf
  readonly objects: MultiMap<KubeObject>
}

export const cacheKey = ({ namespace, name }: { namespace?: string; name?: string }): string =>
  `${namespace ?? ''}/${name}`

const namespaceOf: ValuesOf = ({ metadata }) => [metadata.namespace ?? '']
const ownerUidsOf: ValuesOf = ({ metadata }) => metadata.ownerReferences?.map(({ uid }) => uid) ?? []
const labelOf =
  (key: string): ValuesOf =>
  ({ metadata }) => {
    const value = own(metadata.labels, key)
    return value === undefined ? [] : [value]
  }

/** Searching this many objects costs less than keeping an index of them. */
const MAX_UNINDEXED = 16

/** The objects of one kind. An index is built when a query first needs it. */
export class ObjectCache {
  private readonly objects = new Map<string, KubeObject>()
  /** By label key, or by a name that no label can have. */
  private indexes: Map<string, Index> | undefined
  /** All of them in the order of a list. */
  private sorted: KubeObject[] | undefined

  get(key: string): KubeObject | undefined {
    return this.objects.get(key)
  }

  entries(): Iterable<[string, KubeObject]> {
    return this.objects
  }

  /** Stores the object, or removes the key if there is none. */
  set(key: string, object: KubeObject | undefined): void {
    const before = this.objects.get(key)
    if (object) this.objects.set(key, object)
    else this.objects.delete(key)
    const either = object ?? before
    if (this.sorted && either) {
      const place = countBefore(this.sorted, (each) => byNamespaceAndName(each, either) < 0)
      this.sorted.splice(place, before ? 1 : 0, ...(object ? [object] : []))
    }
    if (!this.indexes) return
    for (const { valuesOf, objects } of this.indexes.values()) {
      if (before) for (const value of valuesOf(before)) objects.delete(value, before)
      if (object) for (const value of valuesOf(object)) objects.add(value, object)
    }
  }

  select(query: Query): KubeObject[] {
    if (
      !query.namespace &&
      query.name === undefined &&
      query.ownerUid === undefined &&
      query.selector.length === 0
    )
      return (this.sorted ??= [...this.objects.values()].sort(byNamespaceAndName)).slice()
    const found: KubeObject[] = []
    for (const object of this.candidates(query)) if (matchesQuery(query, object)) found.push(object)
    return found.length > 1 ? found.sort(byNamespaceAndName) : found
  }

  private candidates(query: Query): Iterable<KubeObject> {
    if (this.objects.size <= MAX_UNINDEXED) return this.objects.values()
    if (query.ownerUid !== undefined) return this.index('(owner)', ownerUidsOf).get(query.ownerUid)
    let fewest: ReadonlySet<KubeObject> | undefined
    for (const [key, value] of exactLabels(query)) {
      const labelled = this.index(key, labelOf(key)).get(value)
      if (labelled.size <= MAX_UNINDEXED) return labelled
      if (labelled.size < (fewest?.size ?? Infinity)) fewest = labelled
    }
    const byNamespace = query.namespace && this.index('(namespace)', namespaceOf)
    const near =
      byNamespace && byNamespace.get('').size === 0 ? byNamespace.get(query.namespace ?? '') : undefined
    return near && near.size < (fewest?.size ?? Infinity) ? near : (fewest ?? this.objects.values())
  }

  private index(name: string, valuesOf: ValuesOf): MultiMap<KubeObject> {
    this.indexes ??= new Map()
    const known = this.indexes.get(name)
    if (known) return known.objects
    const objects = new MultiMap<KubeObject>()
    for (const object of this.objects.values())
      for (const value of valuesOf(object)) objects.add(value, object)
    this.indexes.set(name, { valuesOf, objects })
    return objects
  }
}
