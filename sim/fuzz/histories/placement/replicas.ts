import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject } from '../../../../core/objects/object.js'
import type { Step } from '../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../generator.js'
import { type Cast, membership, onMembers, onPlacements, respecify } from './actions.js'
import { fleetOf, holder, pick, sometimes } from './choices.js'
import { DEPLOYMENT, named, placement, together, workload } from './objects.js'
import { deployment } from './specimens.js'

const AUTOSCALER = { apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler' }
const WEB = deployment.ref

const autoscaler: Arbitrary<KubeObject> = pick([1, 1], [2, 6], [4, 9]).map(([minReplicas, maxReplicas]) => ({
  ...named(AUTOSCALER, 'web'),
  spec: { minReplicas, maxReplicas, scaleTargetRef: { ...DEPLOYMENT, name: 'web' } },
}))

const preference = fc.record({
  weight: pick(1, 1, 2, 3, 5, 0),
  minReplicas: sometimes(pick(1, 2)),
  maxReplicas: sometimes(pick(2, 2, 4, 0)),
})

const placements: Arbitrary<KubeObject> = fc
  .record({
    resourceSelectors: fc.constant([DEPLOYMENT, AUTOSCALER]),
    clusterSelector: sometimes(fc.constant({ matchLabels: { env: 'prod' } })),
    mirrorStatus: sometimes(fc.constant(true)),
    replicas: fc.record({
      mode: pick('Divide', 'Divide', 'Divide', 'Divide', 'Duplicate', 'Member'),
      method: sometimes(pick('Federation', 'Webster')),
      rebalance: sometimes(fc.constant(true)),
      preferences: fc.oneof(
        fc.constant(undefined),
        fc.record({ '*': fc.constant({ weight: 1 }), eu: preference }),
        fc.record({ '*': sometimes(preference), eu: preference, us: preference }),
      ),
    }),
  })
  .map((spec) => ({ ...placement('p'), spec }))

const cast: Cast = { specimens: [deployment], placements }

const scale: Arbitrary<Step> = fc
  .tuple(pick(0, 1, 2, 3, 4, 5, 7, 12), pick('web:1', 'web:1', 'web:2'))
  .map(([count, image]) => ({ apply: workload(WEB, count, { image }) }))

/** Either side of the grace period. */
const span = pick('2s', '4m', '6m')

const { drift, removeCopy, replaceWithForeign, webhook } = onMembers(cast)
const { place, reselect, override, pin, withdraw } = onPlacements(cast)

const dividing = {
  scale,
  place,
  outage: fc
    .tuple(holder, span, sometimes(scale), fc.boolean())
    .map(([name, wait, meanwhile, returns]): Step[] => [
      { partition: name },
      ...(meanwhile ? [meanwhile] : []),
      { wait },
      ...(returns ? [{ heal: name }] : []),
    ]),
} as HistoryGenerator['actions']

/** Members are bare API servers here: heartbeats and pods cost far more than all else. */
export const replicas: HistoryGenerator = {
  name: 'replicas',
  maxActions: 10,
  setting: fc.record({
    clusters: pick(fleetOf(), [...fleetOf(), { name: 'ap', labels: { env: 'prod' } }]),
    steps: fc
      .tuple(placements, sometimes(autoscaler))
      .map(([first, scaler]) => [
        { apply: [workload(WEB, 5), ...(scaler ? [scaler] : []), first] },
        { wait: '1s' },
      ]),
  }),
  actions: {
    ...dividing,
    autoscale: fc.oneof(fc.record({ apply: autoscaler }), fc.constant({ delete: named(AUTOSCALER, 'web') })),
    pause: pick(0, 0, 3).map((count) => ({ apply: workload(WEB, count) })),
    rebalance: respecify(cast, fc.record({ replicas: fc.record({ rebalance: fc.boolean() }) })),
    refuse: fc
      .tuple(holder, scale, span)
      .map(([cluster, change, wait]): Step[] => [
        ...together(
          { cluster, failRequests: { verb: 'patch', kind: 'Deployment', status: 403, times: 1000 } },
          change,
        ),
        { wait },
      ]),
    obstruct: replaceWithForeign as Arbitrary<Step[]>,
    onMember: fc.oneof(...([drift, drift, removeCopy, webhook] as Arbitrary<Step>[])),
    respecify: fc.oneof(...([reselect, override, pin, withdraw] as Arbitrary<Step>[])),
    ...membership,
  },
}

const node = pick('node-0', 'node-1')

const tainting = fc
  .tuple(holder, node, pick<object[] | null>([{ key: 'example.com/reserved', effect: 'NoSchedule' }], null))
  .map(([cluster, name, taints]) => ({
    cluster,
    patch: { ...named({ apiVersion: 'v1', kind: 'Node' }, name), spec: { taints } },
  }))

export const capacity: HistoryGenerator = {
  name: 'capacity',
  maxActions: 4,
  setting: fc.record({
    clusters: pick(1, 2).map((podsPerNode) => fleetOf({ nodes: 2, podsPerNode })),
    steps: placements.map((first) => [{ apply: [workload(WEB, 3), first] }, { wait: '5s' }]),
  }),
  actions: {
    scale,
    place: fc.record({ apply: placements }),
    taint: tainting,
    stopNode: fc.record({ cluster: holder, stopNode: node }),
    startNode: fc.record({ cluster: holder, startNode: node }),
  },
}
