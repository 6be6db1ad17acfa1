import fc, { type Arbitrary } from 'fast-check'
import type { Step } from '../../../../scenario/verbs/table.js'
import { type HistoryGenerator, settingsOf } from '../../generator.js'
import { holder, pick, sometimes } from '../choices.js'
import { clusterPlacement, placement } from '../objects.js'
import { fleetMember, leniently, patience } from './actions.js'
import { rolloutFeatures } from './features.js'
import { inRegion, respecify } from './specs.js'

const PLACEMENTS = [placement('p'), placement('q'), placement('p', 'shop'), clusterPlacement('all')]

/** Those that do not exist are skipped. */
const onEach = (spec: object): Step[] =>
  PLACEMENTS.map((ref) => ({ ...respecify(spec, ref), afterRequests: 0 }))

const rollout: Arbitrary<object> = fc.record({
  stages: fc
    .tuple(holder, sometimes(pick('10s', '2m')), pick(true, true, undefined))
    .map(([region, soak, approval]) => [
      { name: 'canary', clusterSelector: inRegion(region), soak },
      { name: 'prod', approval, maxConcurrent: 1 },
    ]),
  approved: pick(0, 0, 1, 2).map((prod) => ({ prod })),
  deadline: pick('30s', '2m'),
  onFailure: pick(undefined, 'Rollback'),
})

const staging = rollout.map((each) => onEach({ rollout: each }))
const pausing = holder.map((region) => onEach({ suspend: inRegion(region) }))
const closing = fc
  .tuple(holder, pick({ cordon: true }, { drain: true }))
  .map(([name, spec]) => [fleetMember(name, spec)])
const picking = fc.constant(onEach({ pick: { count: 1 } }))

/** Plays another generator's objects, rivals and webhooks under stages, pauses, picks and cordons. */
export function mixedWithRollouts({
  name,
  setting,
  actions,
  maxActions,
}: HistoryGenerator): HistoryGenerator {
  const first = fc.oneof(staging, staging, staging, pausing, closing, picking)
  return {
    name: `${name} with rollouts`,
    maxActions,
    features: rolloutFeatures,
    setting: fc
      .tuple(settingsOf(setting), first)
      .map(([{ steps = [], ...rest }, drawn]) => ({ ...rest, steps: [...steps, ...leniently(drawn)] })),
    actions: {
      ...actions,
      stage: staging,
      close: fc.oneof(pausing, closing, picking),
      reopen: fc.oneof(
        pick<object>({ suspend: null }, { pick: null }, { rollout: null }).map(onEach),
        holder.map((member) => [fleetMember(member, { cordon: null, drain: null })]),
      ),
      patience,
    },
  }
}
