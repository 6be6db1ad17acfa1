import type { Definition } from '../../objects/typed/typed-kind.js'
import type { Controller, Source } from '../../programs/controller.js'
import { definitionsAmong, kindsNeededBy } from '../../programs/needed-kinds.js'
import { clustersServing, type RoutingTable } from '../../routing/table.js'

interface Layout {
  readonly hub: string
  readonly routing?: RoutingTable
}

export function watchesIn(source: Source, cluster: string, { hub, routing }: Layout): boolean {
  const { clusters = 'hub' } = source
  if (clusters === 'routed')
    return routing ? clustersServing(routing, source).includes(cluster) : cluster === hub
  if (typeof clusters !== 'string') return clusters.includes(cluster)
  return clusters === 'all' || (clusters === 'hub') === (cluster === hub)
}

/** The controllers' own resources that a cluster must serve. The hub serves all of them. */
export const definitionsIn = (
  cluster: string,
  controllers: readonly Controller[],
  layout: Layout,
): readonly Definition[] =>
  definitionsAmong(
    kindsNeededBy(controllers).filter((kind) => cluster === layout.hub || watchesIn(kind, cluster, layout)),
  )
