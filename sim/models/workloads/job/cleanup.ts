import { refOf } from '../../../../core/objects/object.js'
import { get, remove } from '../../../../core/programs/client.js'
import { type Controller, type Target, watch } from '../../../../core/programs/controller.js'
import { controllerOf } from '../../../../core/programs/lifecycle/ownership.js'
import { follow, now, type Program, requeue } from '../../../../core/programs/program.js'
import { isTerminating, POD, type Pod } from '../../pods/pod.js'
import { retryingRaces } from '../../pods/writes.js'
import { endOf, isManagedElsewhere, isTracked, JOB, type Job, untrack } from './job.js'

function* isStillCounted(pod: Pod): Program<boolean> {
  const owner = controllerOf(pod)
  if (owner?.kind !== JOB.kind || owner.apiVersion !== JOB.apiVersion) return owner !== undefined
  const ref = { ...JOB, namespace: pod.metadata.namespace, name: owner.name }
  const counts = (job: Job | undefined): boolean =>
    job?.metadata.uid === owner.uid && (isManagedElsewhere(job) || (!endOf(job) && !isTerminating(job)))
  yield* follow(ref)
  return counts(yield* get(ref)) || counts(yield* get(ref, { live: true }))
}

/** Takes the tracking finalizer from pods whose Job has gone, ended or let go of them. */
export const orphanReleaser: Controller = {
  name: 'job-orphan-controller',
  watches: [watch(POD, { targets: (pod) => (isTracked(pod) ? [refOf(pod)] : []) })],
  *reconcile(target) {
    const pod = yield* get({ ...target, ...POD })
    if (pod && isTracked(pod) && !(yield* isStillCounted(pod))) yield* untrack(pod)
  },
}

function* expire(target: Target): Program<void> {
  const job = yield* get({ ...target, ...JOB })
  const [endedAt, ttlSeconds] = [job && endOf(job)?.lastTransitionTime, job?.spec.ttlSecondsAfterFinished]
  if (!job || !endedAt || ttlSeconds === undefined || isTerminating(job)) return
  const leftMs = Date.parse(endedAt) + ttlSeconds * 1000 - (yield* now())
  if (leftMs > 0) return yield* requeue(leftMs)
  yield* remove(job, { propagationPolicy: 'Foreground', resourceVersion: job.metadata.resourceVersion })
}

export const jobExpirer: Controller = {
  name: 'ttl-after-finished-controller',
  watches: [JOB],
  reconcile: (target) => retryingRaces(expire(target)),
}
