import * as E from 'fp-ts/lib/Either.js'
import { identityOf } from '../../../../core/objects/object.js'
import { get, remove } from '../../../../core/programs/client.js'
import type { Controller, Target } from '../../../../core/programs/controller.js'
import { owns } from '../../../../core/programs/lifecycle/ownership.js'
import { all, memory, now, type Program, requeue } from '../../../../core/programs/program.js'
import { createPod, forgetOwner, oneThenAll } from '../../pods/owned-pods.js'
import { claim } from '../../pods/ownership.js'
import { isTerminating, POD, type Pod } from '../../pods/pod.js'
import { expecting, retryingRaces, writeStatus } from '../../pods/writes.js'
import { deadlineMsOf, fateOf } from './fate.js'
import { endOf, type Fate, isManagedElsewhere, JOB, type Job, storedFate, SUCCESS, untrack } from './job.js'
import { statusOf } from './status.js'
import { NO_STREAK, type Streak, streakAfter, surplusOf, vacanciesOf } from './steps.js'
import { type Tally, tallyOf } from './tally.js'

interface Backoff {
  readonly uid: string | undefined
  readonly streak: Streak
  /** The ended pods that the streak has taken in, for as long as they are tracked. */
  readonly seen: ReadonlySet<string | undefined>
}

const backoffs = (): Map<string, Backoff> => new Map()

function* streakOf(job: Job, { settled }: Tally): Program<Streak> {
  const [known, key, { uid }] = [yield* memory(backoffs), identityOf(job), job.metadata]
  const before = known.get(key)?.uid === uid ? known.get(key) : undefined
  const unseen = settled.filter(({ metadata }) => !before?.seen.has(metadata.uid))
  const streak = streakAfter(before?.streak ?? NO_STREAK, unseen)
  known.set(key, { uid, streak, seen: new Set(settled.map(({ metadata }) => metadata.uid)) })
  return streak
}

/** Without its finalizer, a pod that is deleted does not count as failed. */
function* dismiss(pod: Pod): Program<void> {
  yield* untrack(pod)
  yield* remove(pod)
}

/** Creates or deletes pods, and says whether it did. */
function* advance(job: Job, pods: readonly Pod[], tally: Tally, fate: Fate | undefined): Program<boolean> {
  if (fate) {
    yield* all<unknown>(tally.active.map((pod) => (fate.type === SUCCESS ? dismiss(pod) : remove(pod))))
    return tally.active.length > 0
  }
  if (isTerminating(job)) return false
  const [streak, surplus, nowMs] = [yield* streakOf(job, tally), surplusOf(job, tally), yield* now()]
  yield* all(surplus.map(dismiss))
  if (surplus.length > 0) return true
  const vacancies = vacanciesOf(job, pods, tally, streak)
  const nextMs = Math.min(
    deadlineMsOf(job),
    ...vacancies.map(({ dueMs }) => (dueMs > nowMs ? dueMs : Infinity)),
  )
  if (nextMs < Infinity) yield* requeue(nextMs - nowMs)
  const due = vacancies.filter(({ dueMs }) => dueMs <= nowMs)
  const creates = due.map(({ template, namePrefix }) => createPod(job, template, '', namePrefix))
  if (E.isRight(yield* expecting(['Refused'], oneThenAll(creates)))) return due.length > 0
  yield* requeue('backoff')
  return false
}

function* reconcile(target: Target): Program<void> {
  const job = yield* get({ ...target, ...JOB })
  if (!job || endOf(job) || isManagedElsewhere(job)) {
    ;(yield* memory(backoffs)).delete(identityOf(target))
    return yield* forgetOwner(target)
  }
  // The cache shows which pods to release. Only the server can tell that no pod is counted twice.
  yield* claim(job, POD)
  let pods = yield* claim(job, POD, { live: true })
  const [stored, nowMs] = [storedFate(job), yield* now()]
  const before = tallyOf(job, pods, stored !== undefined)
  const fate = stored ?? fateOf(job, pods, before, nowMs)
  // A fate is stored before pods are deleted for it, since they may be the evidence.
  if (fate === stored && (yield* advance(job, pods, before, fate)))
    pods = yield* claim(job, POD, { live: true })
  const tally = tallyOf(job, pods, fate !== undefined)
  yield* streakOf(job, tally)
  yield* writeStatus(job, statusOf(job, tally, fate, nowMs))
  yield* all(tally.settled.map(untrack))
}

/** Runs each Job's pods until enough have succeeded, or the Job has failed. */
export const jobController: Controller = {
  name: 'job-controller',
  watches: [JOB, owns(POD, JOB)],
  reconcile: (target) => retryingRaces(reconcile(target)),
}
