import * as E from 'fp-ts/lib/Either.js'
import { type Condition, setCondition } from '../../../core/conditions/condition.js'
import { compareText, own } from '../../../core/objects/json/fields.js'
import type { ReplicaSetSpec, ReplicaSetStatus } from '../../../core/kinds/index.js'
import type { TypedKind, TypedObject } from '../../../core/objects/typed/typed-kind.js'
import { get } from '../../../core/programs/client.js'
import type { Controller, Target } from '../../../core/programs/controller.js'
import { owns } from '../../../core/programs/lifecycle/ownership.js'
import { all, now, type Program, requeue } from '../../../core/programs/program.js'
import { countAvailable, createPod, deletePod, forgetOwner, oneThenAll, podsOf } from '../pods/owned-pods.js'
import { oldestFirst, type WorkloadSpec } from '../pods/ownership.js'
import { isFinished, isPodReady, isTerminating, POD, type Pod, podCondition } from '../pods/pod.js'
import { retryingRaces, unlessZero, writeStatus, expecting } from '../pods/writes.js'

export type ReplicaSet = TypedObject<
  'apps/v1',
  'ReplicaSet',
  { readonly spec: ReplicaSetSpec & WorkloadSpec; readonly status?: ReplicaSetStatus }
>
export const REPLICA_SET: TypedKind<ReplicaSet> = { apiVersion: 'apps/v1', kind: 'ReplicaSet' }

const MAX_WRITES_A_PASS = 500
const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost'

const progressOf = (pod: Pod): number =>
  !pod.spec.nodeName ? 0 : pod.status?.phase !== 'Running' ? 1 : !isPodReady(pod) ? 2 : 3

/** The least advanced go first; then the cheapest, those on crowded nodes, and the newest. */
export function inDeletionOrder(pods: readonly Pod[]): readonly Pod[] {
  const crowds = new Map<string | undefined, number>()
  for (const { spec } of pods) crowds.set(spec.nodeName, (crowds.get(spec.nodeName) ?? 0) + 1)
  const crowdOf = ({ spec }: Pod): number => crowds.get(spec.nodeName) ?? 0
  const costOf = ({ metadata }: Pod): number => Number(own(metadata.annotations, DELETION_COST)) || 0
  const readySince = (pod: Pod): string => podCondition(pod, 'Ready')?.lastTransitionTime ?? ''
  return pods.toSorted(
    (a, b) =>
      progressOf(a) - progressOf(b) ||
      costOf(a) - costOf(b) ||
      crowdOf(b) - crowdOf(a) ||
      compareText(readySince(b), readySince(a)) ||
      oldestFirst(b, a),
  )
}

/** Creates or deletes pods, and gives those that are then active. */
function* resize(set: ReplicaSet, pods: readonly Pod[]): Program<readonly Pod[]> {
  const missing = set.spec.replicas - pods.length
  if (missing === 0 || isTerminating(set)) return pods
  const count = Math.min(Math.abs(missing), MAX_WRITES_A_PASS)
  if (missing < 0) {
    const ordered = inDeletionOrder(pods)
    yield* all(ordered.slice(0, count).map((pod) => deletePod(set, pod)))
    return ordered.slice(count)
  }
  const creates = Array.from({ length: count }, () => createPod(set, set.spec.template))
  return [...pods, ...(yield* oneThenAll(creates))]
}

function* report(
  set: ReplicaSet,
  pods: readonly Pod[],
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
    replicas: pods.length,
    fullyLabeledReplicas: unlessZero(pods.filter(isFullyLabeled).length),
    readyReplicas: unlessZero(pods.filter(isPodReady).length),
    availableReplicas: unlessZero(yield* countAvailable(set, pods)),
    conditions: conditions.length > 0 ? conditions : undefined,
  })
}

function* reconcile(target: Target): Program<void> {
  const set = yield* get({ ...target, ...REPLICA_SET })
  if (!set) return yield* forgetOwner(target)
  const pods = (yield* podsOf(set)).filter((pod) => !isTerminating(pod) && !isFinished(pod))
  const resized = yield* expecting(['Refused'], resize(set, pods))
  if (E.isRight(resized)) return yield* report(set, resized.right)
  yield* requeue('backoff')
  const reason = pods.length < set.spec.replicas ? 'FailedCreate' : 'FailedDelete'
  yield* report(set, pods, { reason, message: resized.left.message })
}

/** Keeps each ReplicaSet's number of pods. */
export const replicaSetController: Controller = {
  name: 'replicaset-controller',
  watches: [REPLICA_SET, owns(POD, REPLICA_SET)],
  reconcile: (target) => retryingRaces(reconcile(target)),
}
