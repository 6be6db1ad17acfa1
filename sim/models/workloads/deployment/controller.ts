import { jsonEqual } from '../../../../core/objects/json/fields.js'
import { get, list, update } from '../../../../core/programs/client.js'
import type { Controller, Target } from '../../../../core/programs/controller.js'
import { owns } from '../../../../core/programs/lifecycle/ownership.js'
import { follow, now, type Program, requeue } from '../../../../core/programs/program.js'
import { selectorText } from '../../pods/ownership.js'
import { isFinished, isTerminating, POD } from '../../pods/pod.js'
import { REPLICA_SET, type ReplicaSet } from '../replica-set.js'
import { retryingRaces } from '../../pods/writes.js'
import {
  DEPLOYMENT,
  type Deployment,
  type DeploymentStatus,
  type Generations,
  isRecreated,
  REVISION,
  revisionOf,
} from './deployment.js'
import { createLatest, generationsOf, pruneHistory, refreshLatest, resize } from './replica-sets.js'
import { emptied, rollingStep, scalingStep, wasRescaled } from './sizes.js'
import { deadlineMs, isComplete, statusOf } from './status.js'

/** A terminating pod counts here, though no ReplicaSet's status shows it. */
function* havePods(deployment: Deployment, sets: readonly ReplicaSet[]): Program<boolean> {
  const { namespace } = deployment.metadata
  for (const { metadata, status } of sets) {
    if (status?.replicas || status?.observedGeneration !== metadata.generation) return true
    if ((yield* list(POD, { namespace, ownerUid: metadata.uid })).every(isFinished)) continue
    yield* follow({ ...POD, namespace, labelSelector: selectorText(deployment) })
    return true
  }
  return false
}

function* advance(deployment: Deployment, generations: Generations): Program<Generations> {
  const { latest, old } = generations
  if (deployment.spec.paused || wasRescaled(deployment, generations)) {
    return yield* resize(deployment, generations, scalingStep(deployment, generations))
  }
  if (isRecreated(deployment)) {
    const sizes = emptied(old)
    if (sizes.size > 0 || (yield* havePods(deployment, old)))
      return yield* resize(deployment, generations, sizes)
  }
  if (!latest) return { latest: yield* createLatest(deployment, generations), old }
  return yield* resize(deployment, generations, rollingStep(deployment, latest, old))
}

/** The revision goes with the status: written to the object itself, it would raise the generation. */
function* report(deployment: Deployment, { latest }: Generations, status: DeploymentStatus): Program<void> {
  const revision = revisionOf(latest ?? deployment)
  let { metadata } = deployment
  if (revision !== revisionOf(deployment)) {
    metadata = { ...metadata, annotations: { ...metadata.annotations, [REVISION]: String(revision) } }
  } else if (jsonEqual(deployment.status, status)) return
  yield* update({ ...deployment, metadata, status }, { subresource: 'status' })
}

function* reconcile(target: Target): Program<void> {
  const deployment = yield* get({ ...target, ...DEPLOYMENT })
  if (!deployment) return
  const found = yield* generationsOf(deployment)
  const generations = isTerminating(deployment)
    ? found
    : yield* advance(deployment, yield* refreshLatest(deployment, found))
  const nowMs = yield* now()
  const status = statusOf(deployment, { generations, created: !found.latest && !!generations.latest, nowMs })
  yield* report(deployment, generations, status)
  if (isTerminating(deployment)) return
  if (deployment.spec.paused || isComplete(deployment, status))
    yield* pruneHistory(deployment, generations.old)
  const dueMs = deadlineMs(deployment, status)
  if (dueMs < Infinity) yield* requeue(dueMs - nowMs)
}

/** Rolls each Deployment out through one ReplicaSet a template. */
export const deploymentController: Controller = {
  name: 'deployment-controller',
  watches: [DEPLOYMENT, owns(REPLICA_SET, DEPLOYMENT), { ...POD, targets: () => [] }],
  reconcile: (target) => retryingRaces(reconcile(target)),
}
