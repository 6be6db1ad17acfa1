import { valueAt } from '../../objects/json/fields.js'
import { describeRef, type Kind, type KubeObject, type Reference } from '../../objects/object.js'
import type { ReferenceTo, Typed } from '../../objects/typed/typed-kind.js'
import { requireFit } from '../misfits.js'
import * as client from '../client.js'
import type { Program } from '../program.js'
import { clusterForApply, clusterForCreate, findOwner, meantCopies, requireOwner } from './holder.js'
import {
  type Errand,
  openErrand,
  type RoutedList,
  silentMembers,
  survey,
  surveyName,
  unroutable,
} from './read-everywhere.js'

/** One name, as all clusters that serve its kind know it. Of duplicates, `object` is the one meant. */
export type RoutedObject<A extends KubeObject = KubeObject> = RoutedList<A> &
  (
    | { readonly object: A; readonly cluster: string }
    | { readonly object: undefined; readonly cluster: undefined }
  )

const open = (verb: string, reference: Reference, named?: string): Program<Errand> =>
  openErrand(`${verb} ${describeRef(reference)}`, reference, named)

function* ownerFor(verb: string, reference: Reference, { cluster }: client.ClusterOption): Program<string> {
  return cluster ?? (yield* requireOwner(yield* open(verb, reference), reference))
}

function* get<A extends KubeObject = KubeObject>(
  reference: Reference,
  { live }: Omit<client.ReadOptions, 'cluster'> = {},
): Program<RoutedObject<A>> {
  const errand = yield* open('get', reference)
  const read = yield* surveyName<A>(errand.serving, reference, live)
  const [copy] = meantCopies(errand, reference, read.found)
  requireFit(copy?.object)
  const silent = read.unanswered.length > 0 ? yield* silentMembers(read) : []
  // While a target's own cluster is silent, what another holds is only a namesake.
  const clusters = copy ? silent.filter((name) => name === valueAt(reference, 'cluster')) : silent
  if (clusters.length === 0) return { ...read, ...(copy ?? { object: undefined, cluster: undefined }) }
  throw unroutable(errand, { _tag: 'NameUnverified', object: describeRef(reference), clusters })
}

function* list<A extends KubeObject = KubeObject>(
  kind: Kind & Typed<A>,
  options: Omit<client.ListOptions, 'cluster'> = {},
): Program<RoutedList<A>> {
  const { serving } = yield* openErrand(`list ${kind.kind}`, kind)
  return yield* survey(serving, (cluster) => client.list<A>(kind, { ...options, cluster }))
}

function* create<A extends KubeObject>(object: A, options: client.WriteOptions = {}): Program<A> {
  const cluster = options.subresource
    ? yield* ownerFor('create', object, options)
    : yield* clusterForCreate(yield* open('create', object, options.cluster), object, options.cluster)
  return yield* client.create(object, { ...options, cluster })
}

function* apply<A extends KubeObject>(object: A, options: client.ApplyOptions = {}): Program<A> {
  const cluster = options.subresource
    ? yield* ownerFor('apply', object, options)
    : yield* clusterForApply(yield* open('apply', object, options.cluster), object, options.cluster)
  return yield* client.apply(object, { ...options, cluster })
}

function* update<A extends KubeObject>(object: A, options: client.WriteOptions = {}): Program<A> {
  return yield* client.update(object, { ...options, cluster: yield* ownerFor('update', object, options) })
}

function* patch<A extends KubeObject = KubeObject>(
  reference: Reference,
  body: unknown,
  options: client.PatchOptions = {},
): Program<A> {
  const cluster = yield* ownerFor('patch', reference, options)
  return yield* client.patch<A>(reference, body, { ...options, cluster })
}

function* remove(reference: Reference, options: client.RemoveOptions = {}): Program<boolean> {
  const cluster = options.cluster ?? (yield* findOwner(yield* open('delete', reference), reference))
  return cluster !== undefined && (yield* client.remove(reference, { ...options, cluster }))
}

export interface RoutedClient {
  /** `object` is undefined only if every cluster of the fleet that serves the kind says so; else it fails. */
  readonly get: <A extends KubeObject = KubeObject, T = KubeObject>(
    reference: ReferenceTo<T> & Typed<A>,
    options?: Omit<client.ReadOptions, 'cluster'>,
  ) => Program<RoutedObject<A>>
  /** What the clusters that answered hold. Look at `unanswered` before taking anything for absent. */
  readonly list: typeof list
  /** Creates in the routed cluster, unless the name exists, or may exist, in another. */
  readonly create: typeof client.create
  /** Replaces the object where it is. A new routed value does not move it. */
  readonly update: typeof client.update
  /** Server-side apply where the object is. One that would create is checked like `create`. */
  readonly apply: typeof client.apply
  /** Patches the object where it is. */
  readonly patch: typeof client.patch
  /** Deletes the object where it is, and says whether it was there. */
  readonly remove: typeof client.remove
}

/** The client whose clusters the fleet's routing table chooses. Without a table, it uses the hub. */
export const routed: RoutedClient = Object.freeze({
  get,
  list,
  create,
  update,
  apply,
  patch,
  remove,
}) as RoutedClient
