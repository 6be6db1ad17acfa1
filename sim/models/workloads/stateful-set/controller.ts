import * as E from 'fp-ts/lib/Either.js'
import { countBefore } from '../../../../core/objects/count-before.js'
import { compareText } from '../../../../core/objects/json/fields.js'
import { get } from '../../../../core/programs/client.js'
import type { Controller, Target } from '../../../../core/programs/controller.js'
import { owns } from '../../../../core/programs/lifecycle/ownership.js'
import { all, attempt, fail, now, type Program } from '../../../../core/programs/program.js'
import { Broods, countAvailableIn } from '../../pods/broods.js'
import { createPod, deletePod } from '../../pods/owned-pods.js'
import { isPodReady, isTerminating, POD, type Pod } from '../../pods/pod.js'
import type { PodTable } from '../../pods/pod-table.js'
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
import { ClaimTender, claimVolumes } from './claims.js'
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

/** How many of the terminating pods, or of the others, run that revision. */
function countOf(pods: PodTable, revision: string, terminating: boolean): number {
  const at = (pod: Pod): string => revisionNameOf(pod) ?? ''
  const sorted = pods.view(
    `by revision, ${terminating}`,
    (pod) => isTerminating(pod) === terminating,
    (a, b) => compareText(at(a), at(b)),
  )
  return countBefore(sorted, (pod) => at(pod) <= revision) - countBefore(sorted, (pod) => at(pod) < revision)
}

function* report(set: StatefulSet, history: History, pods: PodTable): Program<void> {
  const countAt = (revision: string): number => countOf(pods, revision, false)
  const updateRevision = history.latest.metadata.name
  const [updated, ready] = [countAt(updateRevision), pods.view('ready', isPodReady).length]
  const isRolledOut =
    set.spec.updateStrategy?.type !== 'OnDelete' && Math.min(updated, ready) >= set.spec.replicas
  const currentRevision = isRolledOut ? updateRevision : currentOf(set, history).metadata.name
  yield* writeStatus(set, {
    observedGeneration: set.metadata.generation,
    replicas: pods.size,
    readyReplicas: unlessZero(ready),
    availableReplicas: yield* countAvailableIn(pods, set),
    currentReplicas: unlessZero(countAt(currentRevision)),
    updatedReplicas: unlessZero(updated),
    currentRevision,
    updateRevision,
    collisionCount: set.status?.collisionCount ?? 0,
    conditions: set.status?.conditions,
  })
}

function* advance(set: StatefulSet, history: History, pods: PodTable): Program<void> {
  const steps = nextSteps(set, pods, history.latest.metadata.name, yield* now())
  yield* all(steps.remove.map((pod) => deletePod(set, pod)))
  yield* all(steps.create.map((ordinal) => createOrdinal(set, history, ordinal)))
}

function* reconcile(broods: Broods, target: Target, tender: ClaimTender | undefined): Program<void> {
  const set = yield* get({ ...target, ...STATEFUL_SET })
  if (!set || isTerminating(set)) return yield* broods.forget(target)
  const history = yield* historyOf(set, 'controller.kubernetes.io/hash')
  const belongs = (pod: Pod): boolean => ordinalOf(set, pod) >= 0
  if (tender && set.spec.volumeClaimTemplates?.length)
    yield* tender.tend(set, yield* broods.podsOf(set, belongs))
  const advanced = yield* attempt(advance(set, history, yield* broods.podsOf(set, belongs)))
  const pods = yield* broods.podsOf(set, belongs)
  yield* report(set, history, pods)
  if (E.isLeft(advanced)) return yield* fail(advanced.left)
  const isUsed = ({ metadata: { name } }: Revision): boolean =>
    name === currentOf(set, history).metadata.name ||
    name === history.latest.metadata.name ||
    countOf(pods, name, false) + countOf(pods, name, true) > 0
  yield* pruneRevisions(history, isUsed, set.spec.revisionHistoryLimit ?? Infinity)
}

/** Gives each StatefulSet one pod an ordinal, and updates them from the highest down. */
export function statefulSetController(hasVolumes: boolean): Controller {
  const broods = new Broods()
  const tender = hasVolumes ? new ClaimTender() : undefined
  return {
    name: 'statefulset-controller',
    watches: [
      STATEFUL_SET,
      owns(POD, STATEFUL_SET),
      broods.watch,
      owns(CONTROLLER_REVISION, STATEFUL_SET),
      ...(tender ? [tender.watch] : []),
    ],
    reconcile: (target) => retryingRaces(reconcile(broods, target, tender)),
  }
}
