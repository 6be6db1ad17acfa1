import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { often, pick, sometimes } from '../choices.js'
import { DEPLOYMENT, named, workload } from '../objects.js'
import {
  cordon,
  drain,
  fleetMember,
  leniently,
  onClosures,
  onFleet,
  onStages,
  patience,
  pausing,
  release,
  repick,
} from './actions.js'
import { anyMember, choice, fleetOf, PLACEMENT, respecify, rollout } from './specs.js'

export const TRIO: readonly string[] = ['lab', 'eu', 'us']
export const WEB: KubeObject = named(DEPLOYMENT, 'web')
const AUTOSCALER = { apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler' }

export const autoscalerOf = (minReplicas: number, maxReplicas: number): KubeObject => ({
  ...named(AUTOSCALER, 'web'),
  spec: { minReplicas, maxReplicas, scaleTargetRef: { ...DEPLOYMENT, name: 'web' } },
})

const autoscaler = pick(autoscalerOf(1, 2), autoscalerOf(2, 6), autoscalerOf(3, 9))

const preference = fc.record({
  weight: pick(1, 2, 3, 0),
  minReplicas: sometimes(pick(1, 2)),
  maxReplicas: sometimes(pick(2, 4)),
})

const replicas: Arbitrary<object> = fc.record({
  mode: pick('Divide', 'Divide', 'Divide', 'Divide', 'Duplicate'),
  method: sometimes(pick('Federation', 'Webster')),
  rebalance: sometimes(fc.constant(true)),
  preferences: sometimes(
    fc.record({ '*': pick({ weight: 1 }, { weight: 1, maxReplicas: 3 }), eu: preference }),
  ),
})

export const placed = (spec: object): KubeObject => ({
  ...PLACEMENT,
  spec: { resourceSelectors: [DEPLOYMENT, AUTOSCALER], ...spec },
})

const scale = (counts: Arbitrary<number>): Arbitrary<Step> =>
  fc
    .tuple(counts, pick('web:1', 'web:2'))
    .map(([count, image]) => ({ apply: workload(WEB, count, { image }) }))

/** As many pods as this are ready, whatever the member is asked to run from now on. */
export const report = (cluster: string, count: number, status: object = {}): Step => ({
  cluster,
  subresource: 'status',
  patch: {
    ...WEB,
    status: {
      observedGeneration: 99,
      replicas: count,
      updatedReplicas: count,
      readyReplicas: count,
      ...status,
    },
  },
})

export const scaleOn = (cluster: string, replicas: number): Step => ({
  cluster,
  patch: { ...WEB, spec: { replicas } },
})

const rescale = scale(pick(0, 1, 3, 4, 7, 9, 12))
const closing = fc.oneof(drain, drain, cordon, pausing)

/** Members are bare API servers, and patches of the status stand for pods. */
const sharesWith = (isStaged: boolean): HistoryGenerator => ({
  name: isStaged ? 'shares with stages' : 'shares around closed members',
  maxActions: 8,
  setting: fc
    .tuple(
      fc.record({
        replicas,
        rollout: isStaged ? rollout : fc.constant(undefined),
        pick: sometimes(sometimes(choice)),
        mirrorStatus: sometimes(fc.constant(true)),
      }),
      sometimes(autoscaler),
      isStaged ? pick(2, 12, 12, 12) : pick(2, 2, 3, 12),
      isStaged ? often(closing) : closing,
      fc.option<Step | Step[], undefined>(isStaged ? release(rescale) : rescale, { nil: undefined, freq: 3 }),
    )
    .map(([spec, scaler, ready, first, second]) => ({
      clusters: fleetOf(TRIO),
      steps: [
        { apply: [workload(WEB, 6), ...(scaler ? [scaler] : []), placed(spec)] },
        ...leniently(
          ...[...TRIO, ...TRIO].map((name) => [{ wait: '11s' }, report(name, ready)]),
          { wait: '1s' },
          first,
          { wait: '1s' },
          second,
        ),
      ],
    })),
  actions: {
    rescale: isStaged ? release(rescale) : rescale,
    report: fc.tuple(anyMember, pick(0, 1, 3, 4, 12, 12)).map(([name, count]) => report(name, count)),
    autoscale: fc.oneof(fc.record({ apply: autoscaler }), fc.constant({ delete: named(AUTOSCALER, 'web') })),
    scaleMember: fc.tuple(anyMember, pick(1, 4)).map(([cluster, count]) => scaleOn(cluster, count)),
    closeAll: pick({ cordon: true }, { drain: true }).map((spec) =>
      TRIO.map((name) => fleetMember(name, spec)),
    ),
    redivide: replicas.map((each) => respecify({ replicas: each })),
    repick,
    ...(isStaged ? onStages('Deployment') : { patience }),
    ...onClosures,
    ...onFleet(),
  },
})

export const shares: HistoryGenerator = sharesWith(false)
export const stagedShares: HistoryGenerator = sharesWith(true)

const NODES = { nodes: 1 }
const failPods = anyMember.map((cluster): Step => ({ cluster, failPods: { image: 'web:2' } }))
const badImage: Step = { apply: workload(WEB, 3, { image: 'web:2' }) }

/** Real pods cost far more, so these histories are short. */
export const pods: HistoryGenerator = {
  name: 'bad images and drains',
  maxActions: 3,
  setting: fc
    .tuple(
      replicas,
      fc.oneof(
        fc.tuple(rollout, fc.tuple(failPods, release(fc.constant(badImage)))),
        fc.tuple(
          fc.constant(undefined),
          fc.tuple(sometimes(failPods), sometimes(fc.constant(badImage)), drain),
        ),
      ),
    )
    .map(([policy, [staged, first]]) => ({
      clusters: fleetOf(TRIO, NODES),
      steps: [
        { apply: [workload(WEB, 3), placed({ replicas: policy, rollout: staged })] },
        { wait: staged ? '80s' : '10s' },
        ...leniently(...first),
      ],
    })),
  actions: { scale: scale(pick(2, 3, 5)), failPods, patience, ...onClosures },
}
