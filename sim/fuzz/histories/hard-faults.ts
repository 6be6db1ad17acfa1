import type { RequestDelay } from '../../faults/fault.js'
import type { Scenario } from '../../scenario/scenario.js'
import type { Step } from '../../scenario/verbs/table.js'

import fc, { type Arbitrary } from 'fast-check'

type Action = Arbitrary<readonly Step[]>

const pick = fc.constantFrom
/** A write that names no version must land before anybody acts in its sender's place, which is 5 s at the least. */
const SLOW = ['200ms', '3s']
/** Past the time-out. Only a read, or a write that names the version it replaces, is safe for so long. */
const LATE = ['12s', '40s']
const SAFE_WHEN_LATE = ['get', 'list', 'watch', 'update']

const one = (step: Arbitrary<object>): Action => step.map((each) => [each as Step])

export function callFaultActions(services: readonly string[]): Action[] {
  if (services.length === 0) return []
  const service = pick(...services)
  return [
    one(fc.record({ failCalls: fc.record({ service, times: pick(1, 1, 2, 8) }) })),
    one(fc.record({ failCalls: fc.record({ service, times: pick(1, 1, 2), applied: pick(true) }) })),
    one(fc.record({ crash: fc.record({ afterCalls: pick(1, 1, 2, 3) }) })),
  ]
}

/** Faults of timing, of leadership and of outside services. The first cluster is the hub. */
export function hardFaultActions(
  clusters: readonly string[],
  kinds: readonly string[],
  services: readonly string[],
): Action[] {
  const [hub = ''] = clusters
  const cluster = pick(...clusters)
  const instance = pick<'leader' | number>('leader', 'leader', 0, 1)
  const delay = (verbs: readonly (string | undefined)[], lengths: readonly string[]): Action =>
    one(
      fc.record({
        cluster,
        delayRequests: fc.record({
          verb: pick(...verbs),
          kind: pick(undefined, ...kinds),
          by: pick(...lengths),
          times: pick(1, 1, 2, 3),
        }),
      }),
    )
  const lease = {
    verb: pick(undefined, 'update', 'update', 'get'),
    kind: pick('Lease'),
    times: pick(1, 3, 6, 12),
  }
  return [
    delay([undefined, 'patch', 'patch', 'create', 'update', 'delete'], SLOW),
    delay(SAFE_WHEN_LATE, LATE),
    one(fc.record({ pause: pick('2s', '12s', '40s') })),
    one(fc.record({ pause: pick('12s', '20s', '40s'), instance })),
    one(
      fc.record({
        failRequests: fc.record({ ...lease, status: pick(500, 409, 0), applied: pick(undefined, true) }),
      }),
    ),
    one(fc.record({ delayRequests: fc.record({ ...lease, by: pick('3s', ...LATE) }) })),
    one(fc.record({ crash: pick<unknown>('now', { afterWrites: 1 }, { afterWrites: 3 }), instance })),
    one(fc.record({ partition: fc.oneof(pick(hub), cluster), instance })),
    pick('12s', '20s').map((wait) => [
      { partition: hub, instance: 'leader' },
      { wait },
      { heal: hub, instance: 'leader' },
    ]),
    ...callFaultActions(services),
  ]
}

/**
 * Whether a delayed request could outlive a crash. A lone instance restarts at once, unlike a real one,
 * which waits for the Lease and so gives its predecessor's requests the time to land.
 */
const outlivesItsSender = ({ steps, instances = 1 }: Scenario): boolean =>
  instances === 1 && steps.some((step) => 'delayRequests' in step) && steps.some((step) => 'crash' in step)

const isUnsafelyLate = (delay: RequestDelay | undefined): boolean =>
  !!delay && LATE.includes(delay.by) && delay.kind !== 'Lease' && !SAFE_WHEN_LATE.includes(delay.verb ?? '')

/** Whether its delays stay within what a controller may assume. */
export const hasBoundedDelays = (history: Scenario): boolean =>
  !outlivesItsSender(history) &&
  !history.steps.some((step) => 'delayRequests' in step && isUnsafelyLate(step.delayRequests))

const isAboutLeaders = (step: Step): boolean =>
  'instance' in step ||
  ('failRequests' in step && step.failRequests.kind === 'Lease') ||
  ('delayRequests' in step && step.delayRequests.kind === 'Lease')

/** Gives the history a second instance if its faults need a Lease. */
export const withLeaseIfNeeded = (history: Scenario): Scenario =>
  outlivesItsSender(history) || history.steps.some(isAboutLeaders)
    ? { ...history, instances: Math.max(2, history.instances ?? 1) }
    : history
