import * as E from 'fp-ts/lib/Either.js'
import { get } from '../../../../core/programs/client.js'
import type { Controller, Target } from '../../../../core/programs/controller.js'
import { owns } from '../../../../core/programs/lifecycle/ownership.js'
import { all, attempt, fail, now, type Program } from '../../../../core/programs/program.js'
import { countAvailable, createPod, deletePod, forgetOwner, podsOf } from '../../pods/owned-pods.js'
import { isPodReady, isTerminating, POD, type Pod } from '../../pods/pod.js'
import { retryingRaces, unlessZero, writeStatus } from '../../pods/writes.js'
import {
  CONTROLLER_REVISION,
  type History,
  historyOf,
  pruneRevisions,
  type Revision,
  REVISION_LABEL,
  revisionNameOf,
} from '../revisions.js'
import { claimVolumes, tendClaims } from './claims.js'
import { ordinalOf, STATEFUL_SET, type StatefulSet } from './stateful-set.js'
import { firstUpdatedOrdinal, nextSteps } from './steps.js'

/** What the pods ran when a rollout was last complete. */
const currentOf = ({ status }: StatefulSet, { all, latest }: History): Revision =>
  all.find(({ metadata }) => metadata.name === status?.currentRevision) ?? latest

function* createOrdinal(set: StatefulSet, history: History, ordinal: number): Program<Pod> {
  const revision = ordinal < firstUpdatedOrdinal(set) ? currentOf(set, history) : history.latest
  const { metadata, spec } = revision.data.spec.template
  const name = `${set.metadata.name}-${ordinal}`
  const labels = {
    ...metadata?.labels,
    [REVISION_LABEL]: revision.metadata.name,
    'statefulset.kubernetes.io/pod-name': name,
    'apps.kubernetes.io/pod-index': String(ordinal),
  }
  const claimed = yield* claimVolumes(set, name)
  const volumes = [
    ...claimed,
    ...(spec.volumes ?? []).filter((each) => !claimed.some((ours) => ours.name === each.name)),
  ]
  const identity = { hostname: name, subdomain: set.spec.serviceName, volumes }
  return yield* createPod(set, { metadata: { ...metadata, labels }, spec: { ...spec, ...identity } }, name)
}

function* report(set: StatefulSet, history: History, pods: readonly Pod[]): Program<void> {
  const countAt = (name: string): number =>
    pods.filter((pod) => !isTerminating(pod) && revisionNameOf(pod) === name).length
  const updateRevision = history.latest.metadata.name
  const [updated, ready] = [countAt(updateRevision), pods.filter(isPodReady).length]
  const isRolledOut =
    set.spec.updateStrategy?.type !== 'OnDelete' && Math.min(updated, ready) >= set.spec.replicas
  const currentRevision = isRolledOut ? updateRevision : currentOf(set, history).metadata.name
  yield* writeStatus(set, {
    observedGeneration: set.metadata.generation,
    replicas: pods.length,
    readyReplicas: unlessZero(ready),
    availableReplicas: yield* countAvailable(set, pods),
    currentReplicas: unlessZero(countAt(currentRevision)),
    updatedReplicas: unlessZero(updated),
    currentRevision,
    updateRevision,
    collisionCount: set.status?.collisionCount ?? 0,
    conditions: set.status?.conditions,
  })
}

function* advance(set: StatefulSet, history: History, pods: readonly Pod[]): Program<void> {
  const steps = nextSteps(set, pods, history.latest.metadata.name, yield* now())
  yield* all(steps.remove.map((pod) => deletePod(set, pod)))
  yield* all(steps.create.map((ordinal) => createOrdinal(set, history, ordinal)))
}

function* reconcile(target: Target, hasVolumes: boolean): Program<void> {
  const set = yield* get({ ...target, ...STATEFUL_SET })
  if (!set || isTerminating(set)) return yield* forgetOwner(target)
  const history = yield* historyOf(set, 'controller.kubernetes.io/hash')
  const belongs = (pod: Pod): boolean => ordinalOf(set, pod) >= 0
  if (hasVolumes) yield* all((yield* podsOf(set, belongs)).map((pod) => tendClaims(set, pod)))
  const advanced = yield* attempt(advance(set, history, yield* podsOf(set, belongs)))
  const pods = yield* podsOf(set, belongs)
  yield* report(set, history, pods)
  if (E.isLeft(advanced)) return yield* fail(advanced.left)
  const used = new Set([
    currentOf(set, history).metadata.name,
    history.latest.metadata.name,
    ...pods.map(revisionNameOf),
  ])
  const { revisionHistoryLimit = Infinity } = set.spec
  yield* pruneRevisions(history, ({ metadata }) => used.has(metadata.name), revisionHistoryLimit)
}

/** Gives each StatefulSet one pod an ordinal, and updates them from the highest down. */
export const statefulSetController = (hasVolumes: boolean): Controller => ({
  name: 'statefulset-controller',
  watches: [STATEFUL_SET, owns(POD, STATEFUL_SET), owns(CONTROLLER_REVISION, STATEFUL_SET)],
  reconcile: (target) => retryingRaces(reconcile(target, hasVolumes)),
})
