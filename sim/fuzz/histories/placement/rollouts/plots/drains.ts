import fc from 'fast-check'
import { CANARY, inRegion, respecify, suspend } from '../specs.js'
import { often, pick } from '../../choices.js'
import { openingWith, plot } from './plot.js'
import { autoscalerOf, placed, report, scaleOn, TRIO, WEB } from '../workloads.js'
import { blinding, fleetMember } from '../actions.js'
import {
  CONFIG_MAP,
  DEPLOYMENT,
  filled,
  foreign,
  named,
  together,
  withMetadata,
  workload,
} from '../../objects.js'
import type { HistoryGenerator } from '../../../generator.js'
import type { Step } from '../../../../../scenario/verbs/table.js'
import {
  closeAll,
  CORDON,
  DIVIDE,
  DRAIN,
  either,
  lose,
  reportAll,
  running,
  scaleTo,
  shareActions,
} from './share-beats.js'

const gradualDrain = plot(
  running(
    pick(
      {},
      { replicas: { ...DIVIDE, rebalance: true } },
      { replicas: { ...DIVIDE, preferences: { '*': { weight: 1, maxReplicas: 2 } } } },
    ),
  ),
  pick(0, 1, 2).map((ready) => [...reportAll(2), report('lab', 2, { readyReplicas: ready })]),
  either(fleetMember('lab', DRAIN), [fleetMember('lab', DRAIN), fleetMember('eu', DRAIN)]),
  report('us', 3),
  either(report('eu', 3), report('us', 6), scaleTo(5), lose('lab'), undefined),
)

const autoscaledDrain = plot(
  fc.oneof(
    running({}, autoscalerOf(3, 12)),
    running({}, autoscalerOf(1, 9)),
    running({}, autoscalerOf(2, 5)),
  ),
  either(undefined, undefined, { partition: 'lab' }),
  either(fleetMember('lab', DRAIN), [fleetMember('lab', DRAIN), fleetMember('eu', DRAIN)]),
  scaleOn('us', 3),
  either(
    [scaleOn('eu', 3), scaleOn('us', 4)],
    scaleOn('us', 6),
    blinding('lab', 'Deployment'),
    lose('lab'),
    { apply: autoscalerOf(1, 4) },
    report('eu', 0),
    closeAll(DRAIN),
    lose('eu', 'us'),
  ),
)

/** An autoscaler comes while a closed member cannot say what it runs, or has nobody to hand over to. */
const lateAutoscaler = plot(
  running({}),
  either(fleetMember('lab', DRAIN), fleetMember('lab', CORDON), closeAll(DRAIN)),
  either({ partition: 'lab' }, blinding('lab', 'Deployment'), undefined),
  { apply: autoscalerOf(3, 12) },
  { heal: 'lab' },
)

/** Only the workload's stored share tells what the drained member runs. */
const autoscalerInOutage = plot(
  running({}),
  reportAll(2),
  { partition: 'lab' },
  fleetMember('lab', DRAIN),
  { apply: autoscalerOf(3, 12) },
  { heal: 'lab' },
)

const drainedPick = plot(
  running({ pick: { count: 2 }, clusterSelector: inRegion('eu') }),
  [respecify({ clusterSelector: null }), fleetMember('lab', DRAIN)],
  either(report('us', 1), [report('us', 3), scaleTo(8)]),
  often(fc.constant(report('us', 6))),
)

const takenOver = plot(
  fc.oneof(running({}), running({}, autoscalerOf(3, 9)), running({ replicas: { mode: 'Member' } })),
  either(
    lose('lab'),
    lose('lab'),
    lose(...TRIO),
    [...foreign('lab', workload(WEB, 1)), { wait: '6m' }],
    [...foreign('lab', workload(WEB, 1)), { wait: '2m' }, ...blinding('lab', 'Deployment'), { wait: '4m' }],
  ),
)

/** The leaver's replicas fit only on members that do not answer, and the weights would also move one between those. */
const leaverBesideOutages = plot(
  running({}),
  [{ partition: 'eu' }, { partition: 'us' }],
  respecify({ replicas: { rebalance: true, preferences: { '*': { weight: 1 }, eu: { weight: 5 } } } }),
  { leave: 'lab' },
)

/** Something other than a lack of room holds the drain up. */
const heldDrain = plot(
  running({}),
  either(
    suspend(CANARY),
    { partition: 'lab' },
    [
      { cluster: 'lab', patch: withMetadata(WEB, { finalizers: ['example.com/operator'] }) },
      respecify({ clusterSelector: inRegion('us') }),
    ],
    { cluster: 'lab', failRequests: { verb: 'patch', kind: 'Deployment', status: 403, times: 1000 } },
  ),
  fleetMember('lab', DRAIN),
)

/** The members have all that they may run, so a higher count changes no copy, and loses no ready replica. */
const growthWithinSurplus = plot(
  {
    apply: [
      workload(WEB, 6),
      placed({ replicas: { ...DIVIDE, preferences: { '*': { weight: 1, maxReplicas: 3 } } } }),
    ],
  },
  reportAll(2),
  fleetMember('lab', DRAIN),
  pick(7, 8).map((count) => scaleTo(count)),
)

const refusing = (verb: 'list' | 'patch' | 'delete', kind: string): Step => ({
  cluster: 'lab',
  failRequests: { verb, kind, status: 403, times: 1000 },
})
const SETTINGS = filled(named(CONFIG_MAP, 'a'), 'k', '1')

/** A member that refuses to be read loses its share. One that refuses another object keeps it. */
const otherRefusals = plot(
  running({ resourceSelectors: [DEPLOYMENT, CONFIG_MAP] }),
  either(
    together(refusing('list', 'Deployment'), { crash: 'now' }),
    together(refusing('patch', 'ConfigMap'), { apply: [SETTINGS, workload(WEB, 9)] }),
  ),
  { wait: '6m' },
)

/** A member that will not give its copy up has no share to refuse. */
const stubbornLeaver = plot(
  running({}),
  together(refusing('delete', 'Deployment'), respecify({ clusterSelector: inRegion('us') })),
)

/** New weights and a drain would move replicas, if any member could be reached. */
const allLost = plot(
  running({}),
  either(lose(...TRIO), [{ partition: 'us' }, { wait: '3m' }, ...lose('lab', 'eu')]),
  either(
    respecify({ replicas: { rebalance: true, preferences: { '*': { weight: 1 }, eu: { weight: 5 } } } }),
    fleetMember('lab', DRAIN),
  ),
)

/** Replicas that leave a member. */
export const drains: HistoryGenerator = {
  name: 'drains of replicas',
  maxActions: 2,
  setting: openingWith(
    TRIO,
    gradualDrain,
    gradualDrain,
    autoscaledDrain,
    autoscaledDrain,
    autoscaledDrain,
    autoscaledDrain,
    lateAutoscaler,
    autoscalerInOutage,
    drainedPick,
    leaverBesideOutages,
    heldDrain,
    growthWithinSurplus,
    otherRefusals,
    stubbornLeaver,
    allLost,
    takenOver,
    takenOver,
  ),
  actions: shareActions,
}
