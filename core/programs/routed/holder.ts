import * as E from 'fp-ts/lib/Either.js'
import { isFields, own } from '../../objects/json/fields.js'
import { asWireJson } from '../../objects/json/wire-value.js'
import { describeRef, type KubeObject, type Reference } from '../../objects/object.js'
import { asStored } from '../misfits.js'
import { type Program, ProgramFailure } from '../program.js'
import { checkCreate, type RoutedRead } from '../../routing/reads.js'
import { routeObject } from '../../routing/route.js'
import { type Errand, silentMembers, surveyName, unroutable } from './read-everywhere.js'

type Copies = RoutedRead['found']

const uidOf = (reference: Reference): string | undefined =>
  'metadata' in reference ? reference.metadata.uid : undefined

const isHomeOnly = ({ serving, table }: Errand): boolean => serving.every((name) => name === table.home)

/** Where a reference suggests that its object is: a target's cluster, or an object's route. */
function suggestedCluster({ table }: Errand, reference: Reference): string | undefined {
  if (!('metadata' in reference)) return (reference as { cluster?: string }).cluster
  const route = routeObject(table, reference)
  return E.isRight(route) ? route.right : undefined
}

/** Narrows the copies of one name to those that the reference means, as far as it can tell. */
export function meantCopies<C extends Copies[number]>(
  errand: Errand,
  reference: Reference,
  copies: readonly C[],
): readonly C[] {
  if (copies.length < 2) return copies
  const prefer = (among: readonly C[], test: (copy: C) => boolean): readonly C[] =>
    among.some(test) ? among.filter(test) : among
  const suggested = suggestedCluster(errand, reference)
  const sameUid = prefer(copies, ({ object }) => object.metadata.uid === uidOf(reference))
  return prefer(sameUid, ({ cluster }) => cluster === suggested)
}

/** The copy to write to, or undefined if the whole fleet says that there is none. */
function* ownedCopy(
  errand: Errand,
  reference: Reference,
  read: RoutedRead,
): Program<Copies[number] | undefined> {
  const object = describeRef(reference)
  const copies = meantCopies(errand, reference, read.found)
  const [copy] = copies
  if (copies.length > 1) {
    throw unroutable(errand, {
      _tag: 'NameAmbiguous',
      object,
      clusters: copies.map(({ cluster }) => cluster),
    })
  }
  const uid = uidOf(reference)
  if (uid !== undefined && copy?.object.metadata.uid === uid) return copy
  // What was found may be only a namesake of an object in a cluster that is silent.
  const silent = yield* silentMembers(read)
  const clusters =
    copy && uid === undefined ? silent.filter((name) => name === suggestedCluster(errand, reference)) : silent
  if (clusters.length > 0) throw unroutable(errand, { _tag: 'NameUnverified', object, clusters })
  return copy
}

/** The cluster that holds an object, whatever its routed value says by now; undefined if none does. */
export function* findOwner(errand: Errand, reference: Reference): Program<string | undefined> {
  if (isHomeOnly(errand)) return errand.table.home
  const uid = uidOf(reference)
  // Only a uid shows that a cache, which may be behind, has the very object that is meant.
  if (uid !== undefined) {
    const { found } = yield* surveyName(errand.serving, reference, false)
    const [copy, rival] = found.filter(({ object }) => object.metadata.uid === uid)
    if (copy && !rival) return copy.cluster
  }
  return (yield* ownedCopy(errand, reference, yield* surveyName(errand.serving, reference, true)))?.cluster
}

export function* requireOwner(errand: Errand, reference: Reference): Program<string> {
  const owner = yield* findOwner(errand, reference)
  if (owner !== undefined) return owner
  throw new ProgramFailure({
    _tag: 'NotFound',
    cluster: errand.serving.join(', '),
    request: errand.request,
    status: 404,
    reason: 'NotFound',
    message: 'no cluster of the fleet holds it',
  })
}

function requireRoute(errand: Errand, object: KubeObject): string {
  const route = routeObject(errand.table, object)
  if (E.isLeft(route)) throw unroutable(errand, route.left)
  return route.right
}

function* requireFreeName(
  errand: Errand,
  object: KubeObject,
  cluster: string,
  read: RoutedRead,
): Program<string> {
  // A stored copy has the namespace that servers give the name, which the body may not.
  const named = read.found[0]?.object ?? object
  const checked = checkCreate({ ...read, unanswered: yield* silentMembers(read) }, cluster, named)
  if (E.isLeft(checked)) throw unroutable(errand, checked.left)
  return cluster
}

/** Where a new object goes, once the other clusters have said that they lack its name. */
export function* clusterForCreate(errand: Errand, object: KubeObject, named?: string): Program<string> {
  const cluster = named ?? requireRoute(errand, object)
  const others = object.metadata.name ? errand.serving.filter((name) => name !== cluster) : []
  return yield* requireFreeName(errand, object, cluster, yield* surveyName(others, object, true))
}

/** An apply changes the object where it is, unless its body asks for another cluster: that is a create. */
export function* clusterForApply(errand: Errand, object: KubeObject, named?: string): Program<string> {
  if (named === undefined && isHomeOnly(errand)) return errand.table.home
  const read = yield* surveyName(errand.serving, object, true)
  if (named !== undefined) {
    const exists = read.found.some(({ cluster }) => cluster === named)
    return exists ? named : yield* requireFreeName(errand, object, named, read)
  }
  const copy = read.found.length > 0 ? yield* ownedCopy(errand, object, read) : undefined
  if (copy && keepsRoute(errand, object, copy)) return copy.cluster
  const cluster = requireRoute(errand, object)
  return cluster === copy?.cluster ? cluster : yield* requireFreeName(errand, object, cluster, read)
}

function keepsRoute({ table }: Errand, body: KubeObject, stored: Copies[number]): boolean {
  if (body.metadata.uid !== undefined && body.metadata.uid === stored.object.metadata.uid) return true
  // Laid over the stored object, a partial body shows the value that the object will have.
  const outcome = (object: KubeObject): string => JSON.stringify(routeObject(table, object))
  const base = asStored(stored.object)
  return outcome(overlay(base, asWireJson(body)) as KubeObject) === outcome(base)
}

function overlay(base: unknown, top: unknown): unknown {
  if (!isFields(base) || !isFields(top)) return top === undefined ? base : top
  const laid = Object.entries(top).map(([key, value]) => [key, overlay(own(base, key), value)] as const)
  return { ...base, ...Object.fromEntries(laid) }
}
