import fc, { type Arbitrary } from 'fast-check'
import { CANARY, inRegion, respecify, suspend } from '../specs.js'
import { often, pick, rarely, sometimes } from '../../choices.js'
import { openingWith, plot } from './plot.js'
import { autoscalerOf, placed, report, scaleOn, TRIO, WEB } from '../workloads.js'
import { blinding, fleetMember } from '../actions.js'
import { bare, DEPLOYMENT, foreign, kindOf, named, placement, together, workload } from '../../objects.js'
import type { KubeObject } from '../../../../../../core/objects/object.js'
import type { Step } from '../../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../../generator.js'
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

const preferring = (...choices: object[]): Arbitrary<object> =>
  fc
    .tuple(pick(...choices), sometimes(fc.constant(true)))
    .map(([preferences, rebalance]) => ({ replicas: { ...DIVIDE, preferences, rebalance } }))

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
  either(undefined, { partition: 'us' }, { apply: autoscalerOf(2, 5) }, lose('eu')),
  scaleTo(3),
  scaleTo(1),
)

/** The suspended member's share of the maximum is more than its part of the minimum. */
const autoscalerBesideSuspension = plot(
  running({ replicas: { ...DIVIDE, rebalance: true } }, autoscalerOf(6, 12)),
  suspend(CANARY),
  either({ apply: autoscalerOf(9, 12) }, { apply: autoscalerOf(6, 15) }),
)

/** The count falls while a heavier member with a minimum does not answer. */
const suspensionBesideOutage = plot(
  running(preferring({ '*': { weight: 1 }, eu: { weight: 3, minReplicas: 2 } })),
  suspend(CANARY),
  { partition: 'eu' },
  either(scaleTo(2), scaleTo(1)),
)

/** Only members that are cordoned without a share could take replicas. */
const noRoomButCordons = plot(
  running(preferring({ '*': { weight: 0 }, eu: { weight: 1 } })),
  pick<object>(
    { eu: { weight: 0 } },
    { eu: { weight: 0 }, '*': null },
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
  [scaleOn('eu', 4), { cluster: 'us', manager: 'scaler', apply: { ...WEB, spec: { replicas: 4 } } }],
  scaleTo(6, 'web:2'),
  scaleTo(0, 'web:2'),
  scaleTo(3, 'web:2'),
)

/** The members were started at zero, and an autoscaler would leave them there. */
const lateResumption = plot(
  { apply: [workload(WEB, 0), placed({ replicas: { mode: 'Member' } })] },
  scaleTo(3),
  { apply: [autoscalerOf(3, 9), placed({ replicas: { mode: 'Duplicate' } })] },
)

/** The hub's count changes no copy, so it is no reason for the pods that go unready beside it. */
const lossBesideRescale = plot(
  running({ replicas: { mode: 'Member' } }),
  together({ crash: 'now' }, scaleTo(5), report('us', 1)),
  { wait: '20s' },
)

/** The members have set their own counts, which add up to the hub's or less. */
const dividedLater = plot(
  running({ replicas: { mode: 'Member' } }),
  [scaleOn('lab', 1), scaleOn('eu', 4), scaleOn('us', 0)],
  respecify({ replicas: DIVIDE }),
)

const REFUSING_WEBHOOK = {
  cluster: 'lab',
  mutate: { kind: 'Deployment', patch: { metadata: { labels: { 'not a key': 'refused' } } } },
} as Step

/** A member that refuses is to get what the others run. */
const shareForRefuser = plot(
  running({}),
  either(foreign('lab', workload(WEB, 1)), together(REFUSING_WEBHOOK, scaleTo(6, 'web:2'))),
  respecify({ replicas: { rebalance: true, preferences: { '*': { weight: 1 }, lab: { weight: 4 } } } }),
  either(undefined, fleetMember('eu', DRAIN), [report('eu', 0), fleetMember('eu', DRAIN)]),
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

/** Above 32 members the status refers to them by position, so a name may look like one. */
const largeFleet = plot(
  { join: { name: '#1' } },
  { apply: [workload(WEB, 8), placed({ replicas: DIVIDE })] },
  together(...Array.from({ length: 30 }, (_, i) => ({ join: { name: `edge-${i}` } }))),
  scaleTo(9),
  { leave: 'edge-1' },
  scaleTo(40),
)

const LONG_NAME = 'z'.repeat(150_000)

/** Each plan names each member, so one long name fills the status. It leaves, since no message could name it. */
const fullStatus = plot(
  { join: { name: LONG_NAME } },
  { apply: [...'abcdefg'].map((name) => workload(named(DEPLOYMENT, name), 1)) },
  { apply: placed({ replicas: DIVIDE }) },
  { leave: LONG_NAME },
)

/** Counts that cordons, pauses and stages hold back. */
export const heldCounts: HistoryGenerator = {
  name: 'counts that are held',
  maxActions: 2,
  setting: rarely(
    openingWith(TRIO, largeFleet, fullStatus),
    openingWith(
      TRIO,
      minimaBesideSuspension,
      autoscalerBesideSuspension,
      suspensionBesideOutage,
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
      lateResumption,
      lossBesideRescale,
      dividedLater,
      shareForRefuser,
    ),
  ),
  actions: shareActions,
}
