import { countBefore } from '../../objects/count-before.js'
import { own } from '../../objects/json/fields.js'
import type { KubeObject } from '../../objects/object.js'
import { MultiMap } from './multi-map.js'
import { byNamespaceAndName, exactValueOf, matchesQuery, type Query } from './query.js'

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

/** Indexes by names that no label can have. */
const [OWNER, NAMESPACE] = ['(owner)', '(namespace)']

/** Searching this many objects costs less than keeping an index of them. */
const MAX_UNINDEXED = 16

const placeIn = (sorted: readonly KubeObject[], object: KubeObject): number =>
  countBefore(sorted, (each) => byNamespaceAndName(each, object) < 0)

/** The objects of one kind. An index is built when a query first needs it. */
export class ObjectCache {
  private readonly objects = new Map<string, KubeObject>()
  /** By label key, or by one of those names. */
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
    if (this.sorted && either)
      this.sorted.splice(placeIn(this.sorted, either), before ? 1 : 0, ...(object ? [object] : []))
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
    if (query.ownerUid !== undefined) return this.index(OWNER).get(query.ownerUid)
    let [found, fewest]: [Iterable<KubeObject> | undefined, number] = [undefined, Infinity]
    for (const requirement of query.selector) {
      const value = exactValueOf(requirement)
      if (value === undefined) continue
      const index = this.index(requirement.key)
      const count = index.count(value)
      if (count <= MAX_UNINDEXED) return index.get(value)
      if (count < fewest) [found, fewest] = [index.get(value), count]
    }
    if (query.namespace) {
      const index = this.index(NAMESPACE)
      if (index.count('') === 0 && index.count(query.namespace) < fewest) return index.get(query.namespace)
    }
    return found ?? this.objects.values()
  }

  private index(name: string): MultiMap<KubeObject> {
    this.indexes ??= new Map()
    const known = this.indexes.get(name)
    if (known) return known.objects
    const valuesOf = name === OWNER ? ownerUidsOf : name === NAMESPACE ? namespaceOf : labelOf(name)
    const objects = new MultiMap<KubeObject>()
    for (const object of this.objects.values())
      for (const value of valuesOf(object)) objects.add(value, object)
    this.indexes.set(name, { valuesOf, objects })
    return objects
  }
}
