import fc, { type Arbitrary } from 'fast-check'
import type { Step } from '../../../../scenario/verbs/table.js'
import type { HistoryGenerator } from '../../generator.js'
import { fight, heldRemoval, membership, onHub, onMembers, recreation, remake } from '../actions.js'
import { often, rarely, sometimes } from '../choices.js'
import { clusterPlacement, DEPLOYMENT, kindOf, placement } from '../objects.js'
import { castOf, leadingWith, opening } from '../openings.js'
import {
  claim,
  clusterRole,
  defaultClass,
  deployment,
  job,
  pod,
  roleBinding,
  service,
  serviceAccount,
  type Specimen,
  webhookConfiguration,
} from '../specimens.js'
import { onPlacements, respecify } from '../specs.js'

/** The object is made again three times, so that some version cannot follow the last in place. */
const everyVersion = ({ versions }: Specimen): Arbitrary<Step[]> =>
  fc
    .tuple(versions, versions, versions)
    .map((all) => all.flatMap((object) => [...remake(object), { wait: '2s' }]))

/** Histories about objects of the kinds that servers default, allocate for, or refuse to change. */
function ofKinds(name: string, all: readonly Specimen[], before?: Arbitrary<Step[]>): HistoryGenerator {
  const isClusterWide = all.includes(clusterRole)
  const selectors = all.map(({ ref: { apiVersion, kind, metadata } }) => ({
    apiVersion,
    kind,
    name: metadata.name,
  }))
  const cast = castOf(
    all,
    fc.tuple(
      fc.constant(isClusterWide ? clusterPlacement('all') : placement('p')),
      rarely(fc.constant(selectors.slice(1)), fc.constant(selectors)),
    ),
  )
  return {
    name,
    maxActions: 12,
    setting: leadingWith(
      opening(cast, before),
      often(everyVersion(all[0] as Specimen)),
      sometimes(fc.oneof(heldRemoval(cast), fight(cast))),
    ),
    actions: {
      ...onHub(cast),
      ...onMembers(cast),
      recreateMore: fc.tuple(recreation(cast), recreation(cast)).map((steps) => steps.flat()),
      onPlacement: fc.oneof(...Object.values(onPlacements(cast))),
      onFleet: fc.oneof(...Object.values(membership)),
    },
  }
}

const defaultClasses = fc.constant(
  ['hub', 'eu'].map((cluster) => ({ cluster, apply: defaultClass(`${cluster}-disks`) })),
)

export const services: HistoryGenerator = ofKinds('services', [service, deployment])
export const access: HistoryGenerator = ofKinds('access', [
  roleBinding,
  clusterRole,
  serviceAccount,
  webhookConfiguration,
])
export const jobsAndClaims: HistoryGenerator = ofKinds('jobs and claims', [job, claim, pod], defaultClasses)

const run = castOf(
  [deployment, pod],
  fc.tuple(
    fc.constant(placement('p')),
    fc.constant([DEPLOYMENT, kindOf(pod.ref), { ...DEPLOYMENT, kind: 'ReplicaSet' }]),
  ),
)

/** A hub that runs what it holds gives objects children, nodes and a status. */
export const busyHub: HistoryGenerator = {
  name: 'busy hub',
  maxActions: 4,
  setting: opening(run, fc.constant([{ addNode: 'node-0' }])),
  actions: {
    ...onHub(run),
    mirror: respecify(run, fc.constant({ mirrorStatus: true })),
    onPlacement: fc.oneof(...Object.values(onPlacements(run))),
  },
}
