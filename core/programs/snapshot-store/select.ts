import * as E from 'fp-ts/lib/Either.js'
import { requireShape } from '../../objects/arguments.js'
import { decode } from '../../objects/codecs.js'
import { identityOf, type Kind, kindKey, type KubeObject } from '../../objects/object.js'
import { compileLabelSelector, formatSelector } from '../../objects/selectors.js'
import { discover, get, list } from '../client.js'
import { all, attempt, fail, follow, memory, type Program, requeue } from '../program.js'
import type { ServedKind } from '../wire.js'
import type { SelectionError } from '../../objects/errors/snapshots.js'
import { SYSTEM_NAMESPACE } from '../../snapshots/keys.js'
import { isNeverSelected } from '../../snapshots/never-selected.js'
import { ResourceSelector } from '../../snapshots/resource-selector.js'

/** Nothing announces a new kind, so an unknown one is asked about again. */
export const UNKNOWN_KIND_RETRY_MS = 15_000

export interface SelectOptions {
  /** The owner's namespace, beyond which nothing is reached. Absent for a cluster-wide owner. */
  readonly namespace?: string
  /** Asks the server and follows nothing, as the read that confirms a delete must. */
  readonly live?: boolean
}

type Selected<A> = E.Either<SelectionError, A>

/** A checked selector. `namespace` is where to look. */
interface Query extends Omit<ResourceSelector, 'labelSelector'> {
  readonly labelSelector: string | undefined
  readonly position: number
  readonly namespaced: boolean
}

/**
 * The hub's objects that the selectors match, each once, uncleaned, and ordered by group, kind,
 * namespace and name. The target runs again when they change. A failed read fails the program.
 *
 * An object that is being deleted is selected until it is gone. Two sorts are selected only on
 * request: one whose controller is selected too, which each member makes for itself, needs its
 * name; what is in `fleetwright-system`, such as members' credentials, needs that namespace named.
 */
export function* selectResources(
  selectors: readonly ResourceSelector[],
  options: SelectOptions = {},
): Program<Selected<readonly KubeObject[]>> {
  requireShape('selectResources', 'selectors', selectors, 'a list')
  const found = yield* selectEach(selectors, options)
  if (E.isLeft(found)) return found
  const selected = new Map<string, KubeObject>()
  for (const objects of found.right) {
    for (const object of objects) {
      const identity = identityOf(object)
      if (!selected.has(identity)) selected.set(identity, object)
    }
  }
  return E.right([...selected.keys()].sort().map((identity) => selected.get(identity) as KubeObject))
}

/** What `selectResources` gives, selector by selector. */
export function* selectEach(
  selectors: readonly ResourceSelector[],
  { namespace, live = false }: SelectOptions,
): Program<Selected<readonly (readonly KubeObject[])[]>> {
  const queries = E.sequenceArray(
    yield* all(selectors.map((x, i) => resolve(x, i, namespace || undefined, live))),
  )
  if (E.isLeft(queries)) return queries
  const found = E.sequenceArray(yield* all(queries.right.map((query) => find(query, live))))
  if (E.isLeft(found)) return found

  const uids = new Set<string | undefined>()
  for (const objects of found.right) for (const { metadata } of objects) uids.add(metadata.uid)
  const isChild = ({ metadata }: KubeObject): boolean =>
    metadata.ownerReferences?.some(({ controller, uid }) => controller && uids.has(uid)) ?? false
  return E.right(
    found.right.map((objects, i) => (selectors[i]?.name ? objects : objects.filter((x) => !isChild(x)))),
  )
}

/** Spares each pass a discovery request. It holds at most the kinds that the hub has served. */
const createKnownKinds = (): Map<string, ServedKind> => new Map()

/** How the hub served a kind when it was last selected, if it has been. */
export function* lastServed(kind: Kind): Program<ServedKind | undefined> {
  return (yield* memory(createKnownKinds)).get(kindKey(kind))
}

function* resolve(
  input: ResourceSelector,
  position: number,
  home: string | undefined,
  live: boolean,
): Program<Selected<Query>> {
  const decoded = decode(ResourceSelector, input)
  if (E.isLeft(decoded)) {
    return E.left({ _tag: 'InvalidSelector', selector: position, problems: decoded.left.problems })
  }
  const selector = decoded.right
  const invalid = (key: string, message: string): Selected<never> =>
    E.left({ _tag: 'InvalidSelector', selector: position, problems: [{ path: [key], message }] })
  const requirements = compileLabelSelector(selector.labelSelector ?? {})
  if (E.isLeft(requirements)) return invalid('labelSelector', requirements.left.message)
  const kind = { apiVersion: selector.apiVersion, kind: selector.kind }
  if (home && selector.namespace && selector.namespace !== home) {
    const reached = selector.namespace
    return E.left({ _tag: 'SelectorOutOfScope', selector: position, kind, namespace: home, reached })
  }
  const known = yield* memory(createKnownKinds)
  const remembered = live ? undefined : known.get(kindKey(kind))
  const served = remembered ? E.right(remembered) : yield* unlessUnknown(kind, position, discover(kind))
  if (E.isLeft(served)) return served
  const { namespaced, verbs } = served.right
  if (home && !namespaced)
    return E.left({ _tag: 'SelectorOutOfScope', selector: position, kind, namespace: home })
  if (selector.namespace && !namespaced) return invalid('namespace', `${kind.kind} is cluster-scoped`)
  if (!verbs.includes('watch')) return invalid('kind', `${kind.kind} cannot be listed and watched`)
  known.set(kindKey(kind), served.right)
  const labelSelector = formatSelector(requirements.right) || undefined
  return E.right({ namespaced, position, ...selector, namespace: home ?? selector.namespace, labelSelector })
}

function* find(query: Query, live: boolean): Program<Selected<readonly KubeObject[]>> {
  const objects = yield* unlessUnknown(query, query.position, read(query, live))
  if (E.isLeft(objects)) return objects
  // A kind can be defined anew as cluster-scoped, and a list of such a kind ignores the namespace.
  if (query.namespace && objects.right.some(({ metadata }) => metadata.namespace !== query.namespace)) {
    const { position, apiVersion, kind, namespace } = query
    return E.left({ _tag: 'SelectorOutOfScope', selector: position, kind: { apiVersion, kind }, namespace })
  }
  const reachesSystem = (query.namespaced ? query.namespace : query.name) === SYSTEM_NAMESPACE
  return E.right(objects.right.filter((x) => !isNeverSelected(x) && (reachesSystem || !isSystem(x))))
}

const isSystem = ({ apiVersion, kind, metadata }: KubeObject): boolean =>
  (kind === 'Namespace' && apiVersion === 'v1' ? metadata.name : metadata.namespace) === SYSTEM_NAMESPACE

function* read(query: Query, live: boolean): Program<readonly KubeObject[]> {
  const { apiVersion, kind, name, namespace, labelSelector } = query
  if (!live) yield* follow({ apiVersion, kind, namespace, name, labelSelector })
  if (name && (namespace || !query.namespaced)) {
    const object = yield* get({ apiVersion, kind, namespace, name }, { live })
    return object ? [object] : []
  }
  const objects = yield* list({ apiVersion, kind }, { namespace, labelSelector, live })
  return name ? objects.filter(({ metadata }) => metadata.name === name) : objects
}

function* unlessUnknown<A>(
  { apiVersion, kind }: Kind,
  position: number,
  program: Program<A>,
): Program<Selected<A>> {
  const result = yield* attempt(program)
  if (E.isRight(result)) return result
  if (result.left._tag !== 'UnknownKind') return yield* fail(result.left)
  const known = yield* memory(createKnownKinds)
  known.delete(kindKey({ apiVersion, kind }))
  yield* requeue(UNKNOWN_KIND_RETRY_MS)
  return E.left({ _tag: 'UnknownSelectedKind', selector: position, kind: { apiVersion, kind } })
}
