import type { KubeObject } from '../../objects/object.js'
import { MultiMap } from './multi-map.js'
import { exactValueOf, matchesQuery, type Query } from './query.js'

/** Both states of a change. An object that came or went has only one. */
export interface Change {
  readonly before: KubeObject | undefined
  readonly after: KubeObject | undefined
}

export interface Subscriber {
  readonly query: Query
  /** For a query by name alone: it need not hear of an edit that leaves the object alive. */
  readonly skipsEdits?: boolean
  /** Given the old and the new state of a changed object, each if it matches. */
  changed(object: KubeObject, change: Change): void
  /** Changes may have been missed. */
  resynced?(): void
}

/** A shelf is named by a label's key, or by one of these, which no label can have. */
const [UNSORTED, BY_NAME, BY_LIFE] = ['(all)', '(name)', '(life)']

/** The subscribers of one namespace, or of all: by shelf, and then by the value that they ask for. */
type Shelves = Map<string, MultiMap<Subscriber>>

/** The shelf with the fewest others who ask for the same. */
function shelfFor(shelves: Shelves, { query, skipsEdits }: Subscriber): string {
  if (query.name !== undefined) return skipsEdits ? BY_LIFE : BY_NAME
  let [shelf, fewest] = [UNSORTED, Infinity]
  for (const requirement of query.selector) {
    const value = exactValueOf(requirement)
    if (value === undefined) continue
    const others = shelves.get(requirement.key)?.count(value) ?? 0
    if (others <= fewest) [shelf, fewest] = [requirement.key, others]
  }
  return shelf
}

function placeOn(shelf: string, { name, selector }: Query): string {
  if (name !== undefined) return name
  for (const requirement of selector) {
    const value = requirement.key === shelf ? exactValueOf(requirement) : undefined
    if (value !== undefined) return value
  }
  return ''
}

const isEdit = ({ before, after }: Change): boolean =>
  !!before &&
  !!after &&
  before.metadata.uid === after.metadata.uid &&
  !before.metadata.deletionTimestamp &&
  !after.metadata.deletionTimestamp

function tell(
  shelf: MultiMap<Subscriber> | undefined,
  place: string,
  object: KubeObject,
  change: Change,
): void {
  if (!shelf) return
  for (const subscriber of shelf.get(place))
    if (matchesQuery(subscriber.query, object)) subscriber.changed(object, change)
}

function tellAll(shelves: Shelves | undefined, object: KubeObject, change: Change): void {
  if (!shelves) return
  const { name, labels } = object.metadata
  tell(shelves.get(UNSORTED), '', object, change)
  tell(shelves.get(BY_NAME), name, object, change)
  for (const key in labels) tell(shelves.get(key), labels[key] ?? '', object, change)
  if (!isEdit(change)) tell(shelves.get(BY_LIFE), name, object, change)
}

/** Who listens to one kind, filed so that a change finds them without a scan. */
export class Subscribers {
  private readonly namespaces = new Map<string, Shelves>()

  /** Gives the shelf, which `delete` needs. */
  add(subscriber: Subscriber): string {
    const { namespace = '' } = subscriber.query
    const shelves: Shelves = this.namespaces.get(namespace) ?? new Map()
    if (shelves.size === 0) this.namespaces.set(namespace, shelves)
    const shelf = shelfFor(shelves, subscriber)
    const places = shelves.get(shelf) ?? new MultiMap()
    if (places.isEmpty) shelves.set(shelf, places)
    places.add(placeOn(shelf, subscriber.query), subscriber)
    return shelf
  }

  delete(subscriber: Subscriber, shelf: string): void {
    const { namespace = '' } = subscriber.query
    const shelves = this.namespaces.get(namespace)
    const places = shelves?.get(shelf)
    places?.delete(placeOn(shelf, subscriber.query), subscriber)
    if (places?.isEmpty) shelves?.delete(shelf)
    if (shelves?.size === 0) this.namespaces.delete(namespace)
  }

  announce(object: KubeObject, change: Change): void {
    const { namespace } = object.metadata
    // As on the server, a namespace in a query says nothing about a cluster-scoped object.
    for (const scope of namespace ? ['', namespace] : this.namespaces.keys())
      tellAll(this.namespaces.get(scope), object, change)
  }

  resynced(): void {
    for (const shelves of this.namespaces.values())
      for (const places of shelves.values()) for (const subscriber of places.values()) subscriber.resynced?.()
  }
}
