import * as E from 'fp-ts/lib/Either.js'
import { type DecodeError, decode, decodeError } from '../objects/codecs.js'
import { type Kind, type Labels, kindKey } from '../objects/object.js'
import { type Router, RoutingConfig, repetitionsIn } from './config.js'

export interface KindRoutes {
  isServedAtHome: boolean
  /** In the order of the configuration, which breaks ties. */
  readonly remotes: { readonly name: string; readonly labels: Labels }[]
  readonly router: Router | undefined
}

/** A checked routing configuration, made by `routingTable`. */
export interface RoutingTable {
  readonly home: string
  readonly kinds: ReadonlyMap<string, Readonly<KindRoutes>>
}

function indexByKind({ home, remotes = [], routers = [] }: RoutingConfig): RoutingTable {
  const routerByKind = new Map(routers.map((router) => [router.kind, { ...router }]))
  const kinds = new Map<string, KindRoutes>()
  const routesOf = (kind: string): KindRoutes => {
    const routes = kinds.get(kind) ?? { isServedAtHome: false, remotes: [], router: routerByKind.get(kind) }
    kinds.set(kind, routes)
    return routes
  }
  for (const kind of home.kinds ?? []) routesOf(kind).isServedAtHome = true
  for (const { name, labels = {}, kinds: served } of remotes) {
    for (const kind of new Set(served)) routesOf(kind).remotes.push({ name, labels: { ...labels } })
  }
  return { home: home.name, kinds }
}

/** Checks a configuration, which may come straight from YAML, and prepares it for `routeForGVK`. */
export function routingTable(config: RoutingConfig): E.Either<DecodeError, RoutingTable> {
  const decoded = decode(RoutingConfig, config)
  if (E.isLeft(decoded)) return decoded
  const repetitions = repetitionsIn(decoded.right)
  return repetitions.length > 0 ? E.left(decodeError(repetitions)) : E.right(indexByKind(decoded.right))
}

/** The clusters that a read of a kind must ask, home first. An unconfigured kind has none. */
export function clustersServing(table: RoutingTable, kind: Kind): readonly string[] {
  const routes = table.kinds.get(kindKey(kind))
  return [...(routes?.isServedAtHome ? [table.home] : []), ...(routes?.remotes ?? []).map(({ name }) => name)]
}
