import fc, { type Arbitrary } from 'fast-check'
import { OUTAGE_MANNERS } from '../../faults/fault.js'
import type { Step } from '../../scenario/verbs/table.js'

/** What gateways, webhooks and addresses do to any controller. The first cluster is the hub. */
export function networkActions(
  clusters: readonly string[],
  kind: Arbitrary<string | undefined>,
  times: Arbitrary<number>,
): Record<string, Arbitrary<readonly Step[]>> {
  const [hub, ...members] = clusters
  const cluster = fc.constantFrom(...clusters)
  const length = fc.constantFrom('1s', '20s', '7m')
  const failing = (fields: Arbitrary<object>): Arbitrary<readonly Step[]> =>
    fc
      .tuple(cluster, kind, times, fields)
      .map(([cluster, kind, times, rest]) => [{ cluster, failRequests: { kind, times, ...rest } } as Step])
  return {
    causedOutage: fc
      .tuple(cluster, fc.constantFrom(...OUTAGE_MANNERS), length)
      .map(([name, as, wait]) => [{ partition: name, as }, { wait }, { heal: name }]),
    gatewayError: failing(
      fc.record({
        from: fc.constant('gateway'),
        status: fc.constantFrom(502, 503, 504),
        applied: fc.constantFrom(undefined, true),
      }),
    ),
    hangingWebhook: failing(
      fc.record({
        from: fc.constant('webhook'),
        status: fc.constant(500),
        after: fc.constantFrom('10s', '30s'),
      }),
    ),
    throttling: failing(fc.record({ status: fc.constant(429), retryAfter: fc.constantFrom('1s', '15s') })),
    brokenWatch: fc
      .tuple(cluster, fc.constantFrom('0s', '2s'))
      .map(([name, wait]) => [{ expireWatches: name, cut: true }, { wait }]),
    ...(members.length > 0 && {
      secondName: fc
        .tuple(fc.constantFrom(...members), fc.constantFrom('5s', '40s'), fc.boolean())
        .map(([name, wait, crashes]): Step[] => [
          { partition: name, leadsTo: hub },
          { wait },
          ...(crashes ? [{ crash: 'now' } as const] : []),
        ]),
    }),
  }
}
