import * as E from 'fp-ts/lib/Either.js'
import { type Condition, setCondition } from '../../../core/conditions/condition.js'
import { own } from '../../../core/objects/json/fields.js'
import type { ReplicaSetSpec, ReplicaSetStatus } from '../../../core/kinds/index.js'
import type { TypedKind, TypedObject } from '../../../core/objects/typed/typed-kind.js'
import { get } from '../../../core/programs/client.js'
import type { Controller, Target } from '../../../core/programs/controller.js'
import { owns } from '../../../core/programs/lifecycle/ownership.js'
import { all, now, type Program, requeue } from '../../../core/programs/program.js'
import { Broods, countAvailableIn } from '../pods/broods.js'
import { firstToDelete } from '../pods/deletion-order.js'
import { createPod, deletePod, oneThenAll } from '../pods/owned-pods.js'
import type { WorkloadSpec } from '../pods/ownership.js'
import { isFinished, isPodReady, isTerminating, POD, type Pod } from '../pods/pod.js'
import type { PodTable } from '../pods/pod-table.js'
import { retryingRaces, unlessZero, writeStatus, expecting } from '../pods/writes.js'

export type ReplicaSet = TypedObject<
  'apps/v1',
  'ReplicaSet',
  { readonly spec: ReplicaSetSpec & WorkloadSpec; readonly status?: ReplicaSetStatus }
>
export const REPLICA_SET: TypedKind<ReplicaSet> = { apiVersion: 'apps/v1', kind: 'ReplicaSet' }

const MAX_WRITES_A_PASS = 500

const isActive = (pod: Pod): boolean => !isTerminating(pod) && !isFinished(pod)

/** Creates or deletes pods. If all of that succeeds, the table shows those that are then active. */
function* resize(broods: Broods, set: ReplicaSet, pods: PodTable): Program<void> {
  const missing = set.spec.replicas - pods.size
  if (missing === 0 || isTerminating(set)) return
  const count = Math.min(Math.abs(missing), MAX_WRITES_A_PASS)
  if (missing < 0) {
    const surplus = firstToDelete(pods, count)
    yield* all(surplus.map((pod) => deletePod(set, pod)))
    for (const pod of surplus) broods.assume(set, pods, pod.metadata.name, undefined)
  } else {
    const creates = Array.from({ length: count }, () => createPod(set, set.spec.template))
    for (const pod of yield* oneThenAll(creates)) broods.assume(set, pods, pod.metadata.name, pod)
  }
}

function* report(
  set: ReplicaSet,
  pods: PodTable,
  failure?: Pick<Condition, 'reason' | 'message'>,
): Program<void> {
  const labels = Object.entries(set.spec.template.metadata?.labels ?? {})
  const isFullyLabeled = ({ metadata }: Pod): boolean =>
    labels.every(([key, value]) => own(metadata.labels, key) === value)
  const before = set.status?.conditions ?? []
  const others = before.filter(({ type }) => type !== 'ReplicaFailure')
  // The first failure stands: each message names another generated pod, and each write causes a pass.
  const conditions = !failure
    ? others
    : others.length < before.length
      ? before
      : setCondition(before, { type: 'ReplicaFailure', status: 'True', ...failure }, yield* now())
  yield* writeStatus(set, {
    observedGeneration: set.metadata.generation,
    replicas: pods.size,
    fullyLabeledReplicas: unlessZero(pods.view(`labelled ${labels.join()}`, isFullyLabeled).length),
    readyReplicas: unlessZero(pods.view('ready', isPodReady).length),
    availableReplicas: unlessZero(yield* countAvailableIn(pods, set)),
    conditions: conditions.length > 0 ? conditions : undefined,
  })
}

function* reconcile(broods: Broods, target: Target): Program<void> {
  const set = yield* get({ ...target, ...REPLICA_SET })
  if (!set) return yield* broods.forget(target)
  const pods = yield* broods.podsOf(set)
  const resized = yield* expecting(['Refused'], resize(broods, set, pods))
  if (E.isRight(resized)) return yield* report(set, pods)
  yield* requeue('backoff')
  const reason = pods.size < set.spec.replicas ? 'FailedCreate' : 'FailedDelete'
  yield* report(set, pods, { reason, message: resized.left.message })
}

/** Keeps each ReplicaSet's number of pods. */
export function replicaSetController(): Controller {
  const broods = new Broods(isActive)
  return {
    name: 'replicaset-controller',
    watches: [REPLICA_SET, owns(POD, REPLICA_SET), broods.watch],
    reconcile: (target) => retryingRaces(reconcile(broods, target)),
  }
}
