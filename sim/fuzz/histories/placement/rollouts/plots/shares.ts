import fc, { type Arbitrary } from 'fast-check'
import { CANARY, inRegion, respecify, suspend } from '../specs.js'
import { often, pick, rarely, sometimes } from '../../choices.js'
import { openingWith, plot } from './plot.js'
import { autoscalerOf, placed, report, scaleOn, TRIO, WEB } from '../workloads.js'
import { blinding, fleetMember, onClosures, outage, patience } from '../actions.js'
import {
  bare,
  CONFIG_MAP,
  DEPLOYMENT,
  filled,
  foreign,
  kindOf,
  named,
  placement,
  together,
  withMetadata,
  workload,
} from '../../objects.js'
import type { KubeObject } from '../../../../../../core/objects/object.js'
import type { HistoryGenerator } from '../../../generator.js'
import type { Step } from '../../../../../scenario/verbs/table.js'

const DRAIN = { drain: true }
const CORDON = { cordon: true }
const DIVIDE = { mode: 'Divide' }

const scaleTo = (count: number, image = 'web:1'): Step => ({ apply: workload(WEB, count, { image }) })
const reportAll = (count: number): Step[] => TRIO.map((name) => report(name, count))
const closeAll = (spec: object): Step[] => TRIO.map((name) => fleetMember(name, spec))
const lose = (...names: string[]): Step[] => [...names.map((partition) => ({ partition })), { wait: '6m' }]
const either = (...beats: (Step | Step[] | undefined)[]): Arbitrary<Step | Step[] | undefined> =>
  pick(...beats)

/** Six replicas, and as many ready as each member is asked to run. */
const running = (spec: object | Arbitrary<object>, ...others: KubeObject[]): Arbitrary<Step[]> =>
  plot(
    (spec instanceof fc.Arbitrary ? spec : fc.constant(spec)).map((each: object) => ({
      apply: [workload(WEB, 6), ...others, placed({ replicas: DIVIDE, mirrorStatus: true, ...each })],
    })),
    reportAll(6),
  )

const preferring = (...choices: object[]): Arbitrary<object> =>
  fc
    .tuple(pick(...choices), sometimes(fc.constant(true)))
    .map(([preferences, rebalance]) => ({ replicas: { ...DIVIDE, preferences, rebalance } }))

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

/** The others' minima would come before the suspended member's share. */
const minimaBesideSuspension = plot(
  fc.oneof(running({}), running({}), running({}, autoscalerOf(3, 9))),
  suspend(CANARY),
  preferring(
    { '*': { weight: 1 }, eu: { weight: 3, minReplicas: 5 } },
    { '*': { weight: 2, minReplicas: 3 }, lab: { weight: 1, maxReplicas: 1 } },
    { '*': { weight: 2, minReplicas: 1 }, eu: { weight: 5 } },
  ).map((spec) => respecify(spec)),
  scaleTo(9),
  either(undefined, undefined, { apply: autoscalerOf(2, 5) }, lose('eu')),
  scaleTo(3),
  scaleTo(1),
)

/** Only members that are cordoned without a share could take replicas. */
const noRoomButCordons = plot(
  running(preferring({ '*': { weight: 0 }, eu: { weight: 1 } })),
  pick<object>(
    { eu: { weight: 0 } },
    { eu: { weight: 0 } },
    { eu: { maxReplicas: 0 } },
    { eu: null, '*': null },
  ).map((others) =>
    together(
      fleetMember('us', CORDON),
      respecify({ replicas: { preferences: { ...others, us: { weight: 1 } }, rebalance: null } }),
    ),
  ),
  either(scaleTo(9), scaleTo(4), [scaleTo(0), { wait: '1s' }, scaleTo(2)]),
  often(fc.constant(respecify({ replicas: { rebalance: true } }))),
)

/** Without a stored plan, what members run stands for one. */
const firstPlanUnderCordon = plot(
  running(pick({}, { replicas: { mode: 'Duplicate' } })),
  [scaleTo(3), fleetMember('lab', CORDON)],
  scaleTo(12),
  either({ apply: autoscalerOf(3, 12) }, undefined),
  respecify({ replicas: DIVIDE }),
)

const cordonedCount = plot(
  running({ replicas: { mode: 'Duplicate' } }),
  either(undefined, { partition: 'lab' }),
  fleetMember('lab', CORDON),
  [{ heal: 'lab' }, { wait: '40s' }],
  either(scaleTo(4), { cluster: 'lab', delete: WEB }, scaleOn('lab', 1)),
  scaleTo(9),
)

const drainedPick = plot(
  running({ pick: { count: 2 }, clusterSelector: inRegion('eu') }),
  [respecify({ clusterSelector: null }), fleetMember('lab', DRAIN)],
  either(report('us', 1), [report('us', 3), scaleTo(8)]),
  often(fc.constant(report('us', 6))),
)

const GATED = {
  stages: [
    { name: 'canary', clusterSelector: CANARY },
    { name: 'prod', approval: true },
  ],
  approved: { prod: 0 },
  deadline: '1m',
}

/** Members run revisions with different counts, or with and without an autoscaler. */
const countByStages = plot(
  running({ rollout: GATED }),
  reportAll(6),
  either(scaleTo(12, 'web:2'), scaleTo(3, 'web:2'), scaleTo(6, 'web:2'), { apply: autoscalerOf(3, 9) }),
  either(undefined, fleetMember('lab', DRAIN), fleetMember('eu', DRAIN)),
  either(
    undefined,
    report('lab', 6, { updatedReplicas: 1 }),
    report('lab', 6, { observedGeneration: 1 }),
    report('lab', 1),
  ),
  [respecify({ rollout: { approved: { prod: 1 } } }), { wait: '70s' }],
)

const readinessLost = plot(
  fc.oneof(running({}), running({ replicas: { mode: 'Duplicate' } }), running({}, autoscalerOf(3, 9))),
  blinding('eu', 'Deployment'),
  { wait: '10s' },
  either(
    report('us', 1),
    [{ cluster: 'us', lagWatch: '9s' }, report('us', 1), { wait: '3s' }, report('us', 6), { wait: '15s' }],
    [report('us', 6, { updatedReplicas: 2 })],
    [report('us', 6, { observedGeneration: 1 }), scaleTo(6, 'web:2')],
    [suspend(CANARY), scaleOn('lab', 1)],
    [suspend(CANARY), scaleTo(6, 'web:2')],
  ),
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

const unplaceable = plot(
  fc.oneof(running({}), running({}, autoscalerOf(3, 9))),
  either(
    respecify({ replicas: { rebalance: true, preferences: { elsewhere: { weight: 1 } } } }),
    closeAll(DRAIN),
    respecify({ clusterSelector: inRegion('nowhere') }),
  ),
)

/** The canary has no part in the autoscaler, and the others have yet to get it. */
const idleCanary = plot(
  running({
    rollout: GATED,
    replicas: { ...DIVIDE, preferences: { '*': { weight: 1 }, lab: { weight: 0 } } },
  }),
  { apply: autoscalerOf(3, 9) },
)

const UNFIT = {
  clusterSelector: CANARY,
  target: { kind: 'Deployment' },
  patch: [{ op: 'remove', path: '/spec/absent' }],
}
const OWN_COUNT = { target: { kind: 'Deployment' }, paths: ['/spec/replicas'] }

const reshaped = plot(
  fc.oneof(running({}), running({ ignoreFields: [OWN_COUNT] }, autoscalerOf(3, 9))),
  often(fc.constant(foreign('lab', workload(WEB, 1)))),
  often(fc.constant(respecify({ overrides: [UNFIT] }))),
  pick(0, 9).map((count) => scaleTo(count)),
)

/** The count is the member's, and the hub goes on to change the rest, or to pause and resume. */
const ownCounts = plot(
  fc.oneof(
    running({ replicas: { mode: 'Member' } }),
    running({ replicas: { mode: 'Duplicate' } }, autoscalerOf(3, 9)),
    running({}, autoscalerOf(3, 9)),
  ),
  scaleOn('eu', 4),
  scaleTo(6, 'web:2'),
  scaleTo(0, 'web:2'),
  scaleTo(3, 'web:2'),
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

const RIVAL: KubeObject = {
  ...placement('q'),
  spec: { resourceSelectors: [kindOf(autoscalerOf(1, 1))], clusterSelector: CANARY },
}
/** An autoscaler that a schedule keeps from a member is free for another placement, and is not waited for. */
const rivalForAutoscaler = plot(
  running({}, autoscalerOf(3, 9)),
  { apply: RIVAL },
  respecify({ replicas: { rebalance: true, preferences: { '*': { weight: 1 }, lab: { weight: 0 } } } }),
  { wait: '25s' },
  often(fc.constant({ delete: bare(RIVAL) })),
)

const refusing = (verb: 'list' | 'patch', kind: string): Step => ({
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

/** Above 32 members the status refers to them by position, so a name may look like one. */
const largeFleet = plot(
  { join: { name: '#1' } },
  { apply: [workload(WEB, 8), placed({ replicas: DIVIDE })] },
  together(...Array.from({ length: 30 }, (_, i) => ({ join: { name: `edge-${i}` } }))),
  scaleTo(9),
  { leave: 'edge-1' },
  scaleTo(40),
)

const actions: HistoryGenerator['actions'] = {
  scale: pick(0, 3, 7, 12).map((count) => scaleTo(count)),
  report: fc.tuple(pick(...TRIO), pick(0, 1, 3, 12)).map(([name, count]) => report(name, count)),
  patience,
  outage,
  ...onClosures,
}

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
    drainedPick,
    heldDrain,
    growthWithinSurplus,
    otherRefusals,
    takenOver,
    takenOver,
  ),
  actions,
}

/** Counts that cordons, pauses and stages hold back. */
export const heldCounts: HistoryGenerator = {
  name: 'counts that are held',
  maxActions: 2,
  setting: rarely(
    openingWith(TRIO, largeFleet),
    openingWith(
      TRIO,
      minimaBesideSuspension,
      noRoomButCordons,
      firstPlanUnderCordon,
      cordonedCount,
      countByStages,
      countByStages,
      readinessLost,
      readinessLost,
      unplaceable,
      idleCanary,
      ownCounts,
      ownCounts,
      reshaped,
      rivalForAutoscaler,
    ),
  ),
  actions,
}
