import fc, { type Arbitrary } from 'fast-check'
import type { KubeObject } from '../../../../../core/objects/object.js'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { type Cast, drift, membership, onMembers } from '../actions.js'
import { fleetOf, holder, often, pick, rarely, sometimes } from '../choices.js'
import { bare, DEPLOYMENT, named, placement, together, workload } from '../objects.js'
import { leadingWith } from '../openings.js'
import { deployment } from '../specimens.js'
import { onPlacements, respecify } from '../specs.js'

const AUTOSCALER = { apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler' }
const WEB = deployment.ref

const autoscaler: Arbitrary<KubeObject> = pick([1, 1], [2, 6], [4, 9]).map(([minReplicas, maxReplicas]) => ({
  ...named(AUTOSCALER, 'web'),
  spec: { minReplicas, maxReplicas, scaleTargetRef: { ...DEPLOYMENT, name: 'web' } },
}))

const preference = fc.record({
  weight: pick(1, 1, 2, 3, 5, 70, 0),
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

/** A change of count, and of image, so that every member is written to. */
const rollOut: Arbitrary<Step> = pick(3, 7, 12).map((count) => ({
  apply: workload(WEB, count, { image: 'web:3' }),
}))

const scale: Arbitrary<Step> = fc
  .tuple(pick(0, 1, 2, 3, 4, 5, 7, 12), pick('web:1', 'web:1', 'web:2'))
  .map(([count, image]) => ({ apply: workload(WEB, count, { image }) }))

/** Either side of the grace period. */
const span = pick('2s', '4m', '6m')

const { removeCopy, replaceWithForeign, webhook } = onMembers(cast)
const { place, reselect, override, ignore, pin, withdraw } = onPlacements(cast)

const outage = fc
  .tuple(holder, span, sometimes(scale), fc.boolean())
  .map(([name, wait, meanwhile, returns]): Step[] => [
    { partition: name },
    ...(meanwhile ? [meanwhile] : []),
    { wait },
    ...(returns ? [{ heal: name }] : []),
  ])

const refusal = fc
  .tuple(holder, rollOut, span)
  .map(([cluster, change, wait]): Step[] => [
    ...together(
      { cluster, failRequests: { verb: 'patch', kind: 'Deployment', status: 403, times: 1000 } },
      change,
    ),
    { wait },
  ])

/** It selects no member, so its sums differ from those of `p`. */
const secondMirror: Arbitrary<Step[]> = pick<Step>(
  ...[true, true, false].map((mirrorStatus) => ({
    apply: {
      ...placement('a'),
      spec: {
        resourceSelectors: [DEPLOYMENT],
        clusterSelector: { matchLabels: { env: 'none' } },
        mirrorStatus,
      },
    },
  })),
  { delete: bare(placement('a')) },
).map((step) => [
  { patch: { ...bare(placement('p')), spec: { mirrorStatus: true } } },
  { cluster: 'eu', subresource: 'status', patch: { ...WEB, status: { replicas: 1 } } },
  step,
])

/** Members are bare API servers here: heartbeats and pods cost far more than all else. */
export const replicas: HistoryGenerator = {
  name: 'replicas',
  maxActions: 10,
  setting: leadingWith(
    fc.record({
      clusters: pick(fleetOf(), [...fleetOf(), { name: 'ap', labels: { env: 'prod' } }]),
      steps: fc
        .tuple(placements, often(autoscaler))
        .map(([first, scaler]) => [
          { apply: [workload(WEB, 5), ...(scaler ? [scaler] : []), first] },
          { wait: '1s' },
        ]),
    }),
    fc.oneof(outage, refusal),
  ),
  actions: {
    scale,
    surge: pick(101, 2500).map((count) => ({ apply: workload(WEB, count) })),
    place: place as Arbitrary<Step>,
    outage,
    secondMirror,
    autoscale: fc.oneof(fc.record({ apply: autoscaler }), fc.constant({ delete: named(AUTOSCALER, 'web') })),
    pause: pick([0], [0, 3], [0, 3]).map((counts) =>
      counts.flatMap((count) => [{ apply: workload(WEB, count) }, { wait: '1s' }]),
    ),
    blind: holder.map((cluster) =>
      together(
        { cluster, failRequests: { verb: 'list', kind: 'Deployment', status: 500, times: 3 } },
        { crash: 'now' },
      ),
    ),
    rebalance: respecify(cast, fc.record({ replicas: fc.record({ rebalance: fc.boolean() }) })),
    refuse: refusal,
    obstruct: replaceWithForeign as Arbitrary<Step[]>,
    onMember: fc.oneof(...([drift(cast), drift(cast), removeCopy, webhook] as Arbitrary<Step>[])),
    respecify: fc.oneof(...([reselect, override, ignore, pin, withdraw] as Arbitrary<Step>[])),
    ...membership,
  },
}

const node = pick('node-0', 'node-1')

const RESERVED = { key: 'example.com/reserved', effect: 'NoSchedule' }

const tainting = (choices: Arbitrary<readonly object[] | null>): Arbitrary<Step> =>
  fc.tuple(holder, node, choices).map(([cluster, name, taints]) => ({
    cluster,
    patch: { ...named({ apiVersion: 'v1', kind: 'Node' }, name), spec: { taints } },
  }))

const dividing = fc
  .tuple(placements, rarely(fc.constant('Duplicate'), fc.constant('Divide')))
  .map(([first, mode]) => {
    const spec = first.spec as { replicas: object }
    return { ...first, spec: { ...spec, replicas: { ...spec.replicas, mode } } }
  })

/** Most histories start with a member that has no room for its share. */
export const capacity: HistoryGenerator = {
  name: 'capacity',
  maxActions: 3,
  setting: leadingWith(
    fc.record({
      clusters: pick(1, 1, 1, 2).map((podsPerNode) => fleetOf({ nodes: 2, podsPerNode })),
      steps: dividing.map((first) => [{ apply: [workload(WEB, 2), first] }, { wait: '5s' }]),
    }),
    tainting(pick([RESERVED])),
    pick(5, 7, 9).map((count) => [{ apply: workload(WEB, count) }, { wait: '70s' }]),
  ),
  actions: {
    scale,
    place: fc.record({ apply: placements }),
    taint: tainting(pick([RESERVED], null)),
    stopNode: fc.record({ cluster: holder, stopNode: node }),
    startNode: fc.record({ cluster: holder, startNode: node }),
  },
}
