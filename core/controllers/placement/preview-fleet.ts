import * as E from 'fp-ts/lib/Either.js'
import { describeRef, identityOf, type ObjectRef } from '../../objects/object.js'
import { get, list } from '../../programs/client.js'
import { all, attempt, fleet, type Program } from '../../programs/program.js'
import type { SchedulingAdapter } from '../../scheduling/adapter.js'
import { withBuiltInAdapters } from '../../scheduling/registry.js'
import { CLUSTER_PLACEMENT, PLACEMENT } from './api.js'
import { type Foreseen, type Preview, previewPlacement, type Unread, unreadBy } from './preview.js'

export interface FleetPreview {
  /** Undefined if the hub could not be read. */
  readonly placements?: readonly Omit<Preview, 'changes' | 'unread'>[]
  readonly changes: readonly Foreseen[]
  /** A cluster may be named more than once. */
  readonly unread: readonly Unread[]
}

const namespaceNamed = (name: string): ObjectRef => ({ apiVersion: 'v1', kind: 'Namespace', name })
const keyOf = ({ cluster, object }: Pick<Foreseen, 'cluster' | 'object'>): string =>
  `${cluster}\n${identityOf(object)}`

/** Finds the members that do not answer, those that no placement selects included. */
function* probe(cluster: string): Program<Unread[]> {
  const result = yield* attempt(get(namespaceNamed('default'), { cluster, live: true }))
  return E.isRight(result) || result.left.status === 403 ? [] : [unreadBy(result.left)]
}

/** Each placement decides alone. Together, one may free an object for another, or be first to take it. */
function settleRivalries(changes: readonly Foreseen[]): Foreseen[] {
  const freed = new Set(changes.filter(({ action }) => action === 'delete').map(keyOf))
  const writers = new Map<string, ObjectRef>()
  return changes.map((alone): Foreseen => {
    const follows = alone.action === 'conflict' && freed.has(keyOf(alone))
    const change: Foreseen = follows ? { ...alone, action: 'create', message: 'once it is deleted' } : alone
    if (change.action !== 'create' && change.action !== 'update') return change
    const rival = writers.get(keyOf(change))
    if (rival === undefined) writers.set(keyOf(change), change.placement)
    const message = rival && `${describeRef(rival)} wants it too, and whichever writes first keeps it`
    return message ? { ...change, action: 'conflict', message } : change
  })
}

/** The namespaces that would be created only to hold copies. */
function* missingNamespaces(changes: readonly Foreseen[]): Program<E.Either<Unread, Foreseen>[]> {
  const creates = changes.filter(({ action }) => action === 'create')
  const known = new Set(creates.map(keyOf))
  const needed: Foreseen[] = []
  for (const { cluster, placement, object } of creates) {
    if (object.namespace === undefined) continue
    const namespace = { cluster, placement, object: namespaceNamed(object.namespace) }
    if (!known.has(keyOf(namespace)))
      needed.push({ ...namespace, action: 'create', message: 'to hold copies' })
    known.add(keyOf(namespace))
  }
  function* check(change: Foreseen): Program<E.Either<Unread, Foreseen>[]> {
    const found = yield* attempt(get(change.object, { cluster: change.cluster, live: true }))
    if (E.isRight(found)) return found.right ? [] : [E.right(change)]
    // The controller creates no namespace that it may not read.
    return found.left._tag === 'Refused' ? [] : [E.left(unreadBy(found.left))]
  }
  return (yield* all(needed.map(check))).flat()
}

/** What the placement controller would change in the members, given what the hub holds now. It only reads. */
export function* previewFleet(ownAdapters: readonly SchedulingAdapter[] = []): Program<FleetPreview> {
  const adapters = withBuiltInAdapters(ownAdapters)
  const listed = yield* attempt(all([CLUSTER_PLACEMENT, PLACEMENT].map((kind) => list(kind, { live: true }))))
  if (E.isLeft(listed)) {
    const { cluster, message } = unreadBy(listed.left)
    const hint = listed.left._tag === 'UnknownKind' ? '; install the CRDs first' : ''
    return { changes: [], unread: [{ cluster, message: message + hint }] }
  }
  const silent = yield* all((yield* fleet()).members.map(({ name }) => probe(name)))
  const previews = yield* all(listed.right.flat().map((placement) => previewPlacement(placement, adapters)))
  const changes = settleRivalries(previews.flatMap((preview) => preview.changes))
  const namespaces = yield* missingNamespaces(changes)
  return {
    placements: previews.map(({ placement, revision, halted }) => ({ placement, revision, halted })),
    changes: [...namespaces.filter(E.isRight).map(({ right }) => right), ...changes],
    unread: [
      ...silent.flat(),
      ...previews.flatMap(({ unread }) => unread),
      ...namespaces.filter(E.isLeft).map(({ left }) => left),
    ],
  }
}
