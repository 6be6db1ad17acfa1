import * as t from 'io-ts'
import { type Codec, codec, type Problem } from '../objects/codecs.js'
import { illegalKey, illegalLabels } from '../objects/illegal-labels.js'
import { orThrow } from '../objects/errors/or-throw.js'
import { isFields, valueAt } from '../objects/json/fields.js'
import { describeUnknown } from '../objects/text/nearest.js'
import { repetitionsIn, RoutingConfig } from './config.js'
import { type RoutingTable, routingTable } from './table.js'

/** An empty map stands for no table. */
type WrittenRouting = RoutingConfig | Readonly<Record<string, never>>

const isEmptyMap = (value: unknown): value is Record<string, never> =>
  isFields(value) && Object.keys(value).length === 0

export const routingCodec: Codec<WrittenRouting> = codec<WrittenRouting>(
  RoutingConfig.name,
  { ...RoutingConfig.jsonSchema, required: [] },
  (input, context) => (isEmptyMap(input) ? t.success(input) : RoutingConfig.validate(input, context)),
)

/** What is wrong beyond the shape. Only home must be known: a remote may join later, or never. */
export function routingProblems(routing: unknown, clusters: readonly string[]): readonly Problem[] {
  const home = valueAt(routing, 'home', 'name')
  const isUnknown = typeof home === 'string' && home !== '' && !clusters.includes(home)
  return [
    ...(isUnknown ? [{ path: ['home', 'name'], message: describeUnknown('cluster', home, clusters) }] : []),
    ...(RoutingConfig.is(routing) ? repetitionsIn(routing) : []),
  ].map((problem) => ({ ...problem, path: ['routing', ...problem.path] }))
}

/** Among the remotes' labels, and the keys that routers read. */
export function illegalRoutingLabels(routing: WrittenRouting | undefined): readonly Problem[] {
  if (routing === undefined || isEmptyMap(routing)) return []
  const { remotes = [], routers = [] } = routing
  return [
    ...remotes.flatMap(({ labels }, index) => illegalLabels(labels, ['routing', 'remotes', index, 'labels'])),
    ...routers.flatMap((router, index) =>
      (['clusterLabel', 'label'] as const).flatMap((key) =>
        router[key] === undefined ? [] : illegalKey(router[key], ['routing', 'routers', index, key]),
      ),
    ),
  ]
}

/** The table of a scenario or configuration that has been checked. */
export const tableOf = (routing: WrittenRouting | undefined): RoutingTable | undefined =>
  routing === undefined || isEmptyMap(routing) ? undefined : orThrow('routing', routingTable(routing))
