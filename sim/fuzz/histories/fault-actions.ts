import fc, { type Arbitrary } from 'fast-check'
import type { Step } from '../../scenario/verbs/table.js'
import { networkActions } from './network-actions.js'

const HARMLESS_PATCH = { metadata: { annotations: { 'example.com/injected': 'by a webhook' } } }

/** Faults that suit any controller, aimed at these clusters and kinds. The first cluster is the hub. */
export function faultActions(
  clusters: readonly string[],
  kinds: readonly string[],
): Record<string, Arbitrary<readonly Step[]>> {
  const cluster = fc.constantFrom(...clusters)
  const kind = fc.constantFrom(undefined, ...kinds)
  const times = fc.constantFrom(1, 1, 2, 3, 8)
  const failure = (
    verbs: readonly (string | undefined)[],
    statuses: readonly number[],
    applied?: true,
  ): Arbitrary<readonly Step[]> =>
    fc
      .tuple(
        cluster,
        fc.record({ verb: fc.constantFrom(...verbs), kind, status: fc.constantFrom(...statuses), times }),
      )
      .map(([cluster, fields]) => [{ cluster, failRequests: { ...fields, applied } } as Step])
  const writes = [undefined, 'create', 'update', 'patch', 'delete']
  return {
    crash: fc.constant([{ crash: 'now' }]),
    crashBetweenWrites: fc
      .constantFrom(1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 10, 13)
      .map((afterWrites) => [{ crash: { afterWrites } }]),
    staleRestart: fc
      .tuple(cluster, fc.constantFrom('50ms', '2s', '45s', '3m'))
      .map(([cluster, staleReads]) => [{ cluster, staleReads }, { crash: 'now' }]),
    partition: cluster.map((partition) => [{ partition }]),
    outage: fc
      .tuple(cluster, fc.constantFrom('1s', '20s', '7m'))
      .map(([name, wait]) => [{ partition: name }, { wait }, { heal: name }]),
    heal: cluster.map((heal) => [{ heal }]),
    lagWatch: fc
      .tuple(cluster, fc.constantFrom('0s', '100ms', '3s', '40s'))
      .map(([cluster, lagWatch]) => [{ cluster, lagWatch }]),
    expireWatches: cluster.map((expireWatches) => [{ expireWatches }]),
    failedRead: failure(['get', 'list', 'list', 'watch'], [500, 503, 429, 403, 0]),
    failedWrite: failure(writes, [500, 503, 409, 403, 0]),
    lostAnswer: failure(writes, [500, 504, 0], true),
    ...networkActions(clusters, kind, times),
    ...(kinds.length > 0 && {
      webhook: fc
        .tuple(cluster, fc.constantFrom(...kinds))
        .map(([cluster, kind]) => [{ cluster, mutate: { kind, patch: HARMLESS_PATCH } }]),
    }),
  }
}
